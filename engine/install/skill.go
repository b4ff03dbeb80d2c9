package install

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine"
)

// checksumFileName is a file in each skill with the checksums of the installed files.
// It distinguishes an earlier version of a file from an edit by the user.
const checksumFileName = ".evaluate.sha256"

func (p *planner) planSkills(pack engine.Pack) error {
	entries, err := fs.ReadDir(pack.Skills, ".")
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if !entry.IsDir() {
			continue
		}
		if err := p.planSkill(pack.Skills, entry.Name()); err != nil {
			return err
		}
	}
	return nil
}

// planSkill changes all files of a skill or none, because they refer to one another.
func (p *planner) planSkill(skills fs.FS, name string) error {
	skillDir := path.Join(p.host.SkillsDir, name)
	newFiles, err := readFiles(skills, name)
	if err != nil {
		return err
	}
	checksumFile, _, err := p.project.readFile(path.Join(skillDir, checksumFileName))
	if err != nil {
		return err
	}
	installedChecksums := parseChecksums(checksumFile)
	currentChecksums := map[string]string{checksumFileName: computeChecksum(checksumFile)}
	fileNames := slices.AppendSeq(slices.Collect(maps.Keys(newFiles)), maps.Keys(installedChecksums))
	slices.Sort(fileNames)
	for _, fileName := range slices.Compact(fileNames) {
		filePath := path.Join(skillDir, fileName)
		content, exists, err := p.project.readFile(filePath)
		if err != nil {
			return err
		}
		if !exists {
			continue
		}
		checksum := computeChecksum(content)
		if checksum != installedChecksums[fileName] && checksum != computeChecksum(newFiles[fileName]) {
			p.project.reportKept("%s has been edited, so that skill is unchanged; "+
				"delete its directory to discard the edits", filePath)
			return nil
		}
		currentChecksums[fileName] = checksum
	}
	newFiles[checksumFileName] = formatChecksums(newFiles)
	if p.Remove {
		clear(newFiles)
	}
	return p.project.replaceFiles(skillDir, currentChecksums, newFiles)
}

// replaceFiles stages the changes that replace the files in dir that have currentChecksums with newFiles.
func (p *project) replaceFiles(dir string, currentChecksums map[string]string, newFiles map[string][]byte) error {
	for _, name := range slices.Sorted(maps.Keys(currentChecksums)) {
		if _, isKept := newFiles[name]; !isKept {
			p.stageRemoval(path.Join(dir, name))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(newFiles)) {
		if currentChecksums[name] == computeChecksum(newFiles[name]) {
			continue
		}
		if err := p.stageWrite(path.Join(dir, name), newFiles[name]); err != nil {
			return err
		}
	}
	return nil
}

// readFiles returns the content of every file below dir, by its path relative to dir.
func readFiles(fileSystem fs.FS, dir string) (map[string][]byte, error) {
	files := map[string][]byte{}
	err := fs.WalkDir(fileSystem, dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[strings.TrimPrefix(name, dir+"/")], err = fs.ReadFile(fileSystem, name)
		}
		return err
	})
	return files, err
}

// formatChecksums returns the checksum file for files, in the format of sha256sum.
func formatChecksums(files map[string][]byte) (checksumFile []byte) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		checksumFile = fmt.Appendf(checksumFile, "%s  %s\n", computeChecksum(files[name]), name)
	}
	return checksumFile
}

// parseChecksums returns the checksum of each file. It omits a name that is outside the skill's directory.
func parseChecksums(checksumFile []byte) map[string]string {
	checksums := map[string]string{}
	for line := range strings.Lines(string(checksumFile)) {
		checksum, name, _ := strings.Cut(strings.TrimSpace(line), "  ")
		if fs.ValidPath(name) && name != "." && name != checksumFileName {
			checksums[name] = checksum
		}
	}
	return checksums
}

// computeChecksum ignores line endings, which git may convert.
func computeChecksum(content []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))))
}
