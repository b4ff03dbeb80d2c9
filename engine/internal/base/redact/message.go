package redact

import (
	"encoding/base64"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

// Mask replaces a secret in a message.
const Mask = "***"

// ellipsis marks a value that a message has truncated.
const ellipsis = "…"

// fragmentPattern matches the ways in which parsers and rules cite a part of a value. One group has the part.
var fragmentPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`U\+[0-9A-F]{4,6}(?: '(.)')?|"((?:[^"\\]|\\.)+)"|\B'((?:[^'\\]|\\.)+)'\B|` + "`([^`]+)`" +
		`|\B[&*]([\w-]+)|</?([\w:.-]+)>|([\w+/-]{3,}\d[\w+/-]{2,})`)
})

// Message returns message with the file's secrets masked. line and column are the position that it is about:
// a secret near that position is masked even where the message has only a part of it.
func (f *File) Message(message string, line, column int) string {
	if message == "" {
		return ""
	}
	f.indexOnce.Do(f.buildIndex)
	if len(f.values) == 0 {
		return message
	}
	nearby := f.findNearbySecrets(line, column)
	return f.maskFragments(f.maskValues(message, nearby), nearby)
}

// addValue indexes a secret as it is written, and as a message may spell it after parsing.
func (f *File) addValue(value string, isCredential bool) {
	quoted := strconv.Quote(value)
	spellings := []string{value, quoted[1 : len(quoted)-1], strings.ReplaceAll(value, "''", "'")}
	if unescaped, err := strconv.Unquote(`"` + strings.ReplaceAll(value, `\/`, "/") + `"`); err == nil {
		spellings = append(spellings, unescaped)
	}
	if number, err := strconv.ParseInt(value, 0, 64); err == nil {
		spellings = append(spellings, strconv.FormatInt(number, 10))
	}
	if decoded, err := base64.StdEncoding.DecodeString(value); err == nil && isCredential && utf8.Valid(decoded) {
		spellings = append(spellings, strings.TrimSpace(string(decoded)))
	}
	for _, spelling := range spellings {
		f.addSpelling(spelling, isCredential)
	}
}

func (f *File) addSpelling(spelling string, isCredential bool) {
	wasCredential, isIndexed := f.isCredential[spelling]
	if !isIndexed {
		f.values = append(f.values, spelling)
	}
	f.isCredential[spelling] = wasCredential || isCredential
}

// nearbySecret is the start of a secret on the line that a message is about.
type nearbySecret struct {
	text         string
	isCredential bool
}

// findNearbySecrets returns a bounded amount of text, so that many findings on one long line take linear time.
func (f *File) findNearbySecrets(line, column int) (nearby []nearbySecret) {
	const maxPerSide = 4
	index := f.searchSecrets(line, column)
	for _, current := range f.secrets[max(index-maxPerSide, 0):min(index+maxPerSide, len(f.secrets))] {
		if current.line == line {
			text := f.source.Content[current.start:min(current.end, current.start+maxLineBytes)]
			nearby = append(nearby, nearbySecret{text, current.isCredential})
		}
	}
	return nearby
}

func (f *File) isExempt(value string, isCredential bool) bool {
	return !isCredential && f.source.IsPublicValue != nil && f.source.IsPublicValue(value)
}

// maskValues masks each whole secret, and each that the message has truncated.
func (f *File) maskValues(message string, nearby []nearbySecret) string {
	var masked strings.Builder
	for offset := 0; offset < len(message); {
		length := 0
		if isBoundary(message, offset) {
			length = f.matchValue(message, offset, nearby)
		}
		if length > 0 {
			masked.WriteString(Mask)
		} else {
			masked.WriteByte(message[offset])
		}
		offset += max(length, 1)
	}
	return masked.String()
}

// matchValue returns the length of the longest secret at offset in message, or 0.
func (f *File) matchValue(message string, offset int, nearby []nearbySecret) int {
	const minUnquotedBytes, minPrefixBytes = 4, 8
	rest := message[offset:]
	closest, sharedLength := f.findClosestValue(rest)
	for length := sharedLength; length > 0; length-- {
		value := rest[:length]
		isCredential, isWhole := f.isCredential[value]
		if !isWhole && length == sharedLength {
			isCredential = f.isCredential[closest]
			isLongPrefix := isCredential && length >= minPrefixBytes && !strings.Contains(value, " ") && isBoundary(rest, length)
			if (isLongPrefix || strings.HasPrefix(rest[length:], ellipsis)) && !f.isExempt(closest, isCredential) {
				return length
			}
		}
		if !isWhole || !isBoundary(rest, length) || f.isExempt(value, isCredential) {
			continue
		}
		isQuoted := offset > 0 && isQuote(message[offset-1]) && strings.HasPrefix(rest[length:], message[offset-1:offset])
		isDistinctive := length >= minUnquotedBytes && (isCredential || !loadPatterns().CommonValue.MatchString(value))
		if isQuoted || isDistinctive || slices.Contains(nearby, nearbySecret{value, true}) {
			return length
		}
	}
	return 0
}

// findClosestValue returns the secret that shares the longest prefix with text, and the length of that prefix.
func (f *File) findClosestValue(text string) (closest string, sharedLength int) {
	index, _ := slices.BinarySearch(f.values, text)
	for _, value := range f.values[max(index-1, 0):min(index+1, len(f.values))] {
		length := 0
		for length < min(len(value), len(text)) && value[length] == text[length] {
			length++
		}
		for length < len(text) && length > 0 && !utf8.RuneStart(text[length]) {
			length--
		}
		if length > sharedLength {
			closest, sharedLength = value, length
		}
	}
	return closest, sharedLength
}

// isBoundary reports whether offset is not inside an ASCII word. An escaped line break or tab ends a word.
func isBoundary(text string, offset int) bool {
	return offset == 0 || offset == len(text) || !isAlphanumeric(text[offset-1]) || !isAlphanumeric(text[offset]) ||
		strings.HasSuffix(text[:offset], `\n`) || strings.HasSuffix(text[:offset], `\t`)
}

func isAlphanumeric(character byte) bool {
	return (character >= '0' && character <= '9') || (character >= 'a' && character <= 'z') ||
		(character >= 'A' && character <= 'Z')
}

// maskFragments masks each cited fragment that is part of a nearby secret.
func (f *File) maskFragments(message string, nearby []nearbySecret) string {
	if len(nearby) == 0 {
		return message
	}
	return fragmentPattern().ReplaceAllStringFunc(message, func(match string) string {
		fragment := strings.Join(fragmentPattern().FindStringSubmatch(match)[1:], "")
		text := strings.TrimSuffix(fragment, ellipsis)
		if unescaped, err := strconv.Unquote(`"` + strings.ReplaceAll(text, `\'`, "'") + `"`); err == nil {
			text = unescaped
		}
		isSecret := slices.ContainsFunc(nearby, func(current nearbySecret) bool {
			isPart := strings.Contains(current.text, text) || strings.Contains(current.text, fragment)
			return isPart && !f.isExempt(text, current.isCredential)
		})
		switch {
		case !isSecret:
			return match
		case strings.HasPrefix(match, "U+"):
			return Mask
		default:
			return strings.Replace(match, fragment, Mask, 1)
		}
	})
}
