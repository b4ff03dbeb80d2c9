package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// selectHeapHeadroom returns more bytes for decisions and actions. They retain all that they read,
// so a garbage collection frees little.
func selectHeapHeadroom(args []string) uint64 {
	if len(args) > 0 && (args[0] == askVerb.name || args[0] == doVerb.name || args[0] == "mcp") {
		return 128 << 20
	}
	return 64 << 20
}

// setHeapHeadroom lets the heap grow by headroomBytes between garbage collections, or double if that is more.
// Short runs then never collect, while long ones keep Go's default overhead.
func setHeapHeadroom(headroomBytes uint64) {
	const minHeapBytes = 4 << 20 // the runtime applies GOGC to at least this size
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(samples)
	liveBytes := max(samples[0].Value.Uint64(), minHeapBytes)
	debug.SetGCPercent(int(max(100, 100*headroomBytes/liveBytes))) //nolint:gosec // at most a few thousand
	// The cleanup of this unreachable object recomputes the percentage after the next collection.
	runtime.AddCleanup(new([2]*byte), setHeapHeadroom, headroomBytes)
}
