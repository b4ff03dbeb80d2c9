package install

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"reflect"
)

const jsonServersKey = "mcpServers"

// jsonServerFile is a [serverFile] in the format [host.JSONServers].
type jsonServerFile struct{ *settingsFile }

type jsonServer struct {
	Type                string   `json:"type"`
	Command             string   `json:"command"`
	Args                []string `json:"args"`
	TimeoutMilliseconds int64    `json:"timeout,omitzero"`
}

func newJSONServer(args []string) jsonServer {
	return jsonServer{Type: "stdio", Command: programName, Args: args, TimeoutMilliseconds: toolTimeout.Milliseconds()}
}

func newJSONServerFile(file *settingsFile) (serverFile, error) {
	_, err := file.findContainer('{', jsonServersKey)
	return jsonServerFile{file}, err
}

func (f jsonServerFile) entries() map[string]serverEntry {
	servers, _ := f.findContainer('{', jsonServersKey) // newJSONServerFile has checked the error
	entries := map[string]serverEntry{}
	for _, node := range servers.items() {
		entries[node.key] = decodeNode[serverEntry](f.settingsFile, node)
	}
	return entries
}

func (f jsonServerFile) hasDefaultEntry(name string, args []string) bool {
	return f.hasEntry(name, newJSONServer(args))
}

// hasEntry reports whether the entry name equals server.
func (f jsonServerFile) hasEntry(name string, server jsonServer) bool {
	var expected serverEntry
	encoded, err := json.Marshal(server, jsontext.AllowInvalidUTF8(true))
	return err == nil && json.Unmarshal(encoded, &expected) == nil && reflect.DeepEqual(f.entries()[name], expected)
}

// upgradeEntry adds the timeout to an entry that is otherwise the default.
func (f jsonServerFile) upgradeEntry(name string, args []string) error {
	withoutTimeout := newJSONServer(args)
	withoutTimeout.TimeoutMilliseconds = 0
	if !f.hasEntry(name, withoutTimeout) {
		return nil
	}
	return f.addValue(toolTimeout.Milliseconds(), jsonServersKey, name, "timeout")
}

func (f jsonServerFile) addEntry(name string, args []string) error {
	return f.addValue(newJSONServer(args), jsonServersKey, name)
}

func (f jsonServerFile) removeDefaultEntry(name string, args []string) bool {
	if !f.hasDefaultEntry(name, args) {
		return false
	}
	f.removeNode(f.parseJSON().member(jsonServersKey).member(name))
	return true
}
