package hook

import (
	"cmp"
	"context"
	"os"
	"path"
	"slices"

	"github.com/rulegate/evaluate/engine/internal/base/paths"
	"github.com/rulegate/evaluate/engine/internal/policy/discover"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/internal/workspace/config"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

// candidate is a directory that contains a pack's marker, and so may be a subject of that pack.
type candidate struct {
	pack *pack.Pack
	dir  string
}

// findCandidates returns the candidates at and above absolutePaths, the nearest first.
// It never searches downwards, so its cost is independent of the size of the repository.
func (w *workspace) findCandidates(absolutePaths ...string) (candidates []candidate) {
	for _, startPath := range absolutePaths {
		for _, dir := range paths.SelfAndAncestors(startPath) {
			for _, p := range w.findMarkedPacks(dir) {
				if !slices.Contains(candidates, candidate{p, dir}) {
					candidates = append(candidates, candidate{p, dir})
				}
			}
		}
	}
	return candidates
}

// findMarkedPacks returns the guarded packs whose marker is in dir.
func (w *workspace) findMarkedPacks(dir string) []*pack.Pack {
	packs, isCached := w.markedPacks[dir]
	if isCached {
		return packs
	}
	if info, err := os.Stat(dir); err == nil && info.IsDir() {
		packs = slices.DeleteFunc(slices.Clone(w.guardedPacks), func(p *pack.Pack) bool { return !discover.HasMarker(dir, p) })
	}
	w.markedPacks[dir] = packs
	return packs
}

// isSubject reports whether a check would take c as a subject.
// It is slower than a guard, so it runs only after one objects.
func (w *workspace) isSubject(ctx context.Context, c candidate) (bool, error) {
	root, err := config.FindRoot(c.dir)
	if err == nil && !root.HasSettings && !root.IsRepository {
		enclosing := w.findCandidates(c.dir)
		root, err = config.FindRoot(enclosing[len(enclosing)-1].dir)
	}
	if err != nil {
		return false, err
	}
	env, err := w.OpenWorkspace(root.Dir)
	if err != nil {
		return false, err
	}
	snap := env.Snapshot
	defer snap.Close()
	name, _ := paths.Relative(snap.Dir, c.dir)
	if !w.isPackEnabled(c.pack.Name, env.Settings.Packs) || snap.IsExcluded(name) {
		return false, snap.Err()
	}
	childEntry := snapshot.Entry{Real: path.Join(name, "child")} // any entry whose ancestors include c.dir
	matches := discover.NewFinder(snap, c.pack).MatchAncestors(childEntry)
	search := discover.Search{Catalog: w.Catalog, Packages: listGuardPackages(c.pack), PathsOnly: true}
	subjects, _, err := search.FindSubjects(ctx, env, c.pack, matches)
	isSubject := slices.ContainsFunc(subjects, func(subject discover.Subject) bool { return subject.Path == name })
	return isSubject, cmp.Or(err, snap.Err())
}

// isPackEnabled reports whether a selected pack runs in a workspace whose settings list settingsPacks.
func (w *workspace) isPackEnabled(name string, settingsPacks []string) bool {
	return len(w.request.Packs) > 0 || len(settingsPacks) == 0 ||
		slices.Contains(settingsPacks, name) || slices.Contains(w.CallerPacks, name)
}
