package git

import (
	"context"
	"slices"
	"strings"
)

// config contains the settings that affect a comparison.
type config struct {
	isSparse    bool
	hasSymlinks bool
	// filterKeys lists the keys of every filter driver, such as filter.lfs.clean.
	filterKeys []string
}

func readConfig(ctx context.Context, dir string) (config, error) {
	output, err := runGit(ctx, dir, "config", "--list", "-z")
	result := config{hasSymlinks: true}
	for _, record := range splitRecords(output) {
		key, value, hasValue := strings.Cut(record, "\n")
		isTrue := !hasValue || slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(value))
		switch {
		case key == "core.sparsecheckout":
			result.isSparse = isTrue
		case key == "core.symlinks":
			result.hasSymlinks = isTrue
		case strings.HasPrefix(key, "filter."):
			result.filterKeys = append(result.filterKeys, key)
		}
	}
	return result, err
}

// emptyVariable names an environment variable that [runGit] sets to "".
const emptyVariable = "EVALUATE_EMPTY"

// buildFilterOverrides returns the options that empty each key in filterKeys, so that no filter runs.
// Unlike -c, --config-env accepts a key that contains "=".
func (c config) buildFilterOverrides() []string {
	var options []string
	for _, key := range c.filterKeys {
		options = append(options, "--config-env="+key+"="+emptyVariable)
	}
	return options
}
