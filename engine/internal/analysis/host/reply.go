package host

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"strings"
)

// Decision is the hook's answer to an event.
type Decision string

// The decisions that need a reply.
const (
	// Deny prevents a tool call.
	Deny Decision = "deny"
	// Ask prompts the user to allow a tool call. It requires [Host.CanAsk].
	Ask Decision = "ask"
	// Block prevents the agent from stopping.
	Block Decision = "block"
)

// maxReasonBytes is below the hosts' limit of 10,000 characters.
const maxReasonBytes = 9000

// EncodeReply returns the line of JSON that tells the host a decision, or nil for a decision that needs no reply.
func (h *Host) EncodeReply(decision Decision, reason string) []byte {
	if len(reason) > maxReasonBytes {
		reason = strings.ToValidUTF8(reason[:maxReasonBytes], "") + "..."
	}
	isPermission := decision == Deny || decision == Ask
	switch {
	case isPermission && !h.HasFlatReplies:
		return encodeLine(map[string]map[string]string{"hookSpecificOutput": {
			"hookEventName": h.BeforeToolEvent, "permissionDecision": string(decision), "permissionDecisionReason": reason,
		}})
	case isPermission || decision == Block:
		return encodeLine(map[string]string{"decision": string(decision), "reason": reason})
	default:
		return nil
	}
}

func encodeLine(reply any) []byte {
	// A map of strings always encodes.
	line, _ := json.Marshal(reply, json.Deterministic(true), jsontext.AllowInvalidUTF8(true), jsontext.EscapeForJS(true))
	return append(line, '\n')
}
