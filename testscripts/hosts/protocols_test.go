package hosts_test

import (
	"encoding/json/v2"
	"fmt"
	"strings"
)

// protocol returns the server-sent events of a model's response.
type protocol func(next step, responseNumber int) string

var protocolsByPathSuffix = map[string]protocol{
	"/messages":              streamAnthropicMessage,
	"/responses":             streamOpenAIResponse,
	"/chat/completions":      streamChatCompletion,
	":streamGenerateContent": streamGeminiContent,
}

func encodeJSON(value any) string {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(encoded)
}

// formatEvents returns server-sent events. An event that has a type is named after it.
func formatEvents(events ...object) string {
	var stream strings.Builder
	for _, event := range events {
		if name, hasName := event["type"]; hasName {
			fmt.Fprintf(&stream, "event: %s\n", name)
		}
		fmt.Fprintf(&stream, "data: %s\n\n", encodeJSON(event))
	}
	return stream.String()
}

func streamAnthropicMessage(next step, responseNumber int) string {
	block, delta := object{"type": "text", "text": ""}, object{"type": "text_delta", "text": next.text}
	stopReason := "end_turn"
	if next.tool != "" {
		block = object{"type": "tool_use", "id": fmt.Sprint("call_", responseNumber), "name": next.tool, "input": object{}}
		delta = object{"type": "input_json_delta", "partial_json": encodeJSON(next.arguments)}
		stopReason = "tool_use"
	}
	usage := object{"input_tokens": 1, "output_tokens": 1}
	return formatEvents(
		object{"type": "message_start", "message": object{
			"id": fmt.Sprint("msg_", responseNumber), "type": "message", "role": "assistant", "model": "mock",
			"content": []object{}, "usage": usage,
		}},
		object{"type": "content_block_start", "index": 0, "content_block": block},
		object{"type": "content_block_delta", "index": 0, "delta": delta},
		object{"type": "content_block_stop", "index": 0},
		object{"type": "message_delta", "delta": object{"stop_reason": stopReason}, "usage": usage},
		object{"type": "message_stop"},
	)
}

func streamOpenAIResponse(next step, responseNumber int) string {
	callID, responseID := fmt.Sprint("call_", responseNumber), fmt.Sprint("response_", responseNumber)
	item := object{"type": "function_call", "call_id": callID, "name": next.tool, "arguments": encodeJSON(next.arguments)}
	switch {
	case next.tool == "":
		item = object{
			"type": "message", "role": "assistant", "id": fmt.Sprint("msg_", responseNumber),
			"content": []object{{"type": "output_text", "text": next.text}},
		}
	case next.rawInput != "":
		item = object{"type": "custom_tool_call", "call_id": callID, "name": next.tool, "input": next.rawInput}
	case next.namespace != "":
		item["namespace"] = next.namespace
	}
	return formatEvents(
		object{"type": "response.created", "response": object{"id": responseID}},
		object{"type": "response.output_item.done", "item": item},
		object{"type": "response.completed", "response": object{
			"id": responseID, "status": "completed", "output": []object{item},
			"usage": object{"input_tokens": 1, "output_tokens": 1, "total_tokens": 2},
		}},
	)
}

func streamChatCompletion(next step, responseNumber int) string {
	delta, finishReason := object{"role": "assistant", "content": next.text}, "stop"
	if next.tool != "" {
		delta["tool_calls"] = []object{{
			"index": 0, "id": fmt.Sprint("call_", responseNumber), "type": "function",
			"function": object{"name": next.tool, "arguments": encodeJSON(next.arguments)},
		}}
		finishReason = "tool_calls"
	}
	return formatEvents(object{
		"id": fmt.Sprint("chunk_", responseNumber), "object": "chat.completion.chunk", "created": 1, "model": "mock",
		"choices": []object{{"index": 0, "delta": delta, "finish_reason": finishReason}},
	}) + "data: [DONE]\n\n"
}

func streamGeminiContent(next step, _ int) string {
	part := object{"text": next.text}
	if next.tool != "" {
		part = object{"functionCall": object{"name": next.tool, "args": next.arguments}}
	}
	return formatEvents(object{
		"candidates":    []object{{"content": object{"role": "model", "parts": []object{part}}, "finishReason": "STOP"}},
		"usageMetadata": object{"promptTokenCount": 1, "candidatesTokenCount": 1, "totalTokenCount": 2},
	})
}
