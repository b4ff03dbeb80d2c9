package engine

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/policy/discover"
)

// FindNestedProjects returns the projects of a pack that are below dir. It searches breadth first through at most
// 500 directories, and skips hidden directories and node_modules.
func (e *Engine) FindNestedProjects(dir, packName string) (projectDirs []string, err error) {
	const maxDirs = 500
	projectPack, err := e.policies.Catalog.Pack(packName)
	if err != nil {
		return nil, err
	}
	isProject := discover.MatchProject(projectPack)
	queue := []string{dir}
	for i := 0; i < len(queue) && i < maxDirs; i++ {
		if i > 0 && isProject(queue[i]) {
			projectDirs = append(projectDirs, queue[i])
			continue
		}
		entries, _ := os.ReadDir(queue[i]) // a directory that cannot be listed is not a usable project
		for _, entry := range entries {
			if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") && entry.Name() != "node_modules" {
				queue = append(queue, filepath.Join(queue[i], entry.Name()))
			}
		}
	}
	return projectDirs, nil
}
