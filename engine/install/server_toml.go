package install

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// tomlServerFile is a [serverFile] in the format [host.TOMLServers].
// It adds and removes an entry as a block of lines, which preserves the file's comments and layout.
type tomlServerFile struct{ *settingsFile }

type tomlServer struct {
	Command        string   `toml:"command"`
	Args           []string `toml:"args"`
	TimeoutSeconds int      `toml:"tool_timeout_sec"`
}

func newTOMLServerFile(file *settingsFile) (serverFile, error) {
	// The engine's parser accepts line endings that the host rejects.
	if err := toml.Unmarshal([]byte(file.text), new(map[string]any)); err != nil {
		return nil, fmt.Errorf("%s is not valid TOML: %s", file.name, strings.TrimPrefix(err.Error(), "toml: "))
	}
	return tomlServerFile{file}, nil
}

func parseTOMLServers(text string) map[string]serverEntry {
	var file struct {
		Servers map[string]any `toml:"mcp_servers"`
	}
	_ = toml.Unmarshal([]byte(text), &file) // the text parses, and addEntry rejects an mcp_servers that is not a table
	entries := map[string]serverEntry{}
	for name, entry := range file.Servers {
		entries[name], _ = entry.(map[string]any)
	}
	return entries
}

func (f tomlServerFile) entries() map[string]serverEntry { return parseTOMLServers(f.text) }

func (f tomlServerFile) formatEntry(name string, args []string) string {
	body, _ := toml.Marshal(tomlServer{programName, args, int(toolTimeout.Seconds())}) // strings and integers always encode
	return strings.ReplaceAll("[mcp_servers."+name+"]\n"+string(body), "\n", f.newline)
}

func (f tomlServerFile) hasDefaultEntry(name string, args []string) bool {
	return reflect.DeepEqual(f.entries()[name], parseTOMLServers(f.formatEntry(name, args))[name])
}

// upgradeEntry has no effect, because every release has written the same entry.
func (tomlServerFile) upgradeEntry(string, []string) error { return nil }

func (f tomlServerFile) addEntry(name string, args []string) error {
	if f.text != "" {
		f.text += f.newline
	}
	f.text += f.formatEntry(name, args)
	if f.checkSyntax(f.text) != nil || !f.hasDefaultEntry(name, args) {
		return fmt.Errorf("%s defines mcp_servers in a form that cannot be extended; "+
			"write each server as a table, [mcp_servers.NAME]", f.name)
	}
	return nil
}

func (f tomlServerFile) removeDefaultEntry(name string, args []string) bool {
	before, after, hasBlock := strings.Cut(f.text, f.formatEntry(name, args))
	if !hasBlock || !f.hasDefaultEntry(name, args) {
		return false
	}
	// Also remove the newline that addEntry put before the block, unless it separates other lines.
	if before == "" {
		after = strings.TrimPrefix(after, f.newline)
	} else if after == "" || strings.HasPrefix(after, f.newline) {
		before = strings.TrimSuffix(before, f.newline)
	}
	newText := before + after
	_, hasEntry := parseTOMLServers(newText)[name]
	if hasEntry || f.checkSyntax(newText) != nil { // the block was inside a multi-line string
		return false
	}
	f.text = newText
	return true
}
