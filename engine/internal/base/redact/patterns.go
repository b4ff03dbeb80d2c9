package redact

import (
	"hash/maphash"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"

	"go.yaml.in/yaml/v4"

	"github.com/rulegate/evaluate/library"
)

// patternSet is library/core/secrets.yaml, which documents each field.
type patternSet struct {
	DotenvFiles            []string `yaml:"dotenv_files"`
	CredentialWords        []string `yaml:"credential_words"`
	CredentialSuffixes     []string `yaml:"credential_suffixes"`
	VariableSuffixes       []string `yaml:"variable_suffixes"`
	PublicVariableSuffixes []string `yaml:"public_variable_suffixes"`
	ScalarKeys             []string `yaml:"scalar_keys"`
	DescriptiveFirstWords  []string `yaml:"descriptive_first_words"`
	DescriptiveLastWords   []string `yaml:"descriptive_last_words"`
	Pair                   struct {
		NameKeys  []string `yaml:"name_keys"`
		ValueKeys []string `yaml:"value_keys"`
	} `yaml:"pair"`
	Manifest struct {
		KindKey  string   `yaml:"kind_key"`
		Kinds    []string `yaml:"kinds"`
		DataKeys []string `yaml:"data_keys"`
	} `yaml:"manifest"`
	Placeholder   *regexp.Regexp   `yaml:"placeholder"`
	CommonValue   *regexp.Regexp   `yaml:"common_value"`
	Assignments   []*regexp.Regexp `yaml:"assignments"`
	AssignedValue *regexp.Regexp   `yaml:"assigned_value"`
	Values        []*regexp.Regexp `yaml:"values"`
}

var loadPatterns = sync.OnceValue(func() *patternSet {
	var patterns patternSet
	source, err := fs.ReadFile(library.FS, "core/secrets.yaml")
	if err == nil {
		err = yaml.Load(source, &patterns, yaml.WithKnownFields())
	}
	if err != nil {
		panic(err) // the file is embedded, and every test of this package loads it
	}
	return &patterns
})

// IsDotenv reports whether a slash-separated path names a dotenv file.
func IsDotenv(name string) bool {
	base := strings.ToLower(path.Base(name))
	return slices.ContainsFunc(loadPatterns().DotenvFiles, func(glob string) bool {
		isMatch, _ := path.Match(glob, base)
		return isMatch
	})
}

// IsCredentialKey reports whether the scalar value of key is masked.
func IsCredentialKey(key string) bool { return classifyKey(key).isCredential }

// keyClass is what a key's name says about its value.
type keyClass struct {
	// normalized is the key in lower case, without separators.
	normalized    string
	isCredential  bool
	isScalarOnly  bool
	isDescriptive bool
}

// recentClasses caches the classes of the keys that many files repeat. A collision only costs a recomputation.
var (
	recentClasses [1024]atomic.Pointer[classifiedKey]
	keySeed       = maphash.MakeSeed()
)

type classifiedKey struct {
	key   string
	class keyClass
}

func classifyKey(key string) keyClass {
	if len(key) > maxKeyBytes {
		return computeKeyClass(key)
	}
	slot := &recentClasses[maphash.String(keySeed, key)%uint64(len(recentClasses))]
	cached := slot.Load()
	if cached == nil || cached.key != key {
		cached = &classifiedKey{strings.Clone(key), computeKeyClass(key)}
		slot.Store(cached)
	}
	return cached.class
}

func computeKeyClass(key string) keyClass {
	patterns, words := loadPatterns(), splitWords(key)
	class := keyClass{normalized: strings.Join(words, "")}
	switch {
	case len(words) == 0:
	case patterns.isCredentialVariable(key) && !slices.Contains(patterns.DescriptiveFirstWords, words[0]):
		class.isCredential = true
	case slices.Contains(patterns.ScalarKeys, class.normalized):
		class.isCredential, class.isScalarOnly = true, true
	case slices.Contains(patterns.DescriptiveFirstWords, words[0]),
		slices.Contains(patterns.DescriptiveLastWords, words[len(words)-1]):
		class.isDescriptive = true
	default:
		class.isCredential = patterns.hasCredentialWord(words)
	}
	return class
}

// isCredentialVariable reports whether key is an upper-case name such as STRIPE_KEY.
func (p *patternSet) isCredentialVariable(key string) bool {
	hasSuffix := func(suffix string) bool { return strings.HasSuffix(key, suffix) }
	return slices.ContainsFunc(p.VariableSuffixes, hasSuffix) && !slices.ContainsFunc(p.PublicVariableSuffixes, hasSuffix)
}

func (p *patternSet) hasCredentialWord(words []string) bool {
	const maxAdjacentWords = 3
	for end := range words {
		for start := max(end+1-maxAdjacentWords, 0); start <= end; start++ {
			joined := strings.Join(words[start:end+1], "")
			hasSuffix := func(suffix string) bool { return strings.HasSuffix(joined, suffix) }
			if slices.Contains(p.CredentialWords, joined) || slices.ContainsFunc(p.CredentialSuffixes, hasSuffix) {
				return true
			}
		}
	}
	return false
}

// findCandidateLines returns the indexes, from 0, of the lines that may contain a credential-like key. It is a fast
// filter: the assignment patterns skip all other lines, and a file with no such line is not scanned.
func (p *patternSet) findCandidateLines(content string) map[int]bool {
	letters := strings.Map(func(r rune) rune {
		if r == '\n' || unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, content)
	lineIndexes := map[int]bool{}
	markLinesContaining(lineIndexes, content, p.VariableSuffixes)
	markLinesContaining(lineIndexes, content, p.Manifest.Kinds)
	for _, words := range [][]string{p.CredentialSuffixes, p.CredentialWords, p.ScalarKeys} {
		markLinesContaining(lineIndexes, letters, words)
	}
	return lineIndexes
}

func markLinesContaining(lineIndexes map[int]bool, text string, substrings []string) {
	for _, substring := range substrings {
		lineIndex := 0
		for rest := text; ; {
			before, after, found := strings.Cut(rest, substring)
			if !found {
				break
			}
			lineIndex += strings.Count(before, "\n")
			lineIndexes[lineIndex], rest = true, after
		}
	}
}

// splitWords returns the lower-case words of a key in snake, kebab or camel case.
func splitWords(key string) []string {
	var spaced strings.Builder
	characters := []rune(key)
	for i, r := range characters {
		startsWord := i > 0 && unicode.IsUpper(r) &&
			(unicode.IsLower(characters[i-1]) || (i+1 < len(characters) && unicode.IsLower(characters[i+1])))
		if startsWord || !unicode.IsLetter(r) {
			spaced.WriteByte(' ')
		}
		if unicode.IsLetter(r) {
			spaced.WriteRune(unicode.ToLower(r))
		}
	}
	return strings.Fields(spaced.String())
}
