package document

import (
	"regexp"
	"strings"
	"sync"
)

var simpleEquation = sync.OnceValue(func() *regexp.Regexp {
	const (
		number = `[-+−]?\d+(?:,\d{3})*(?:\.\d+)?(?:[eE][-+−]?\d+|\s*[×·]\s*10\^[-+−]?\d+)?`
		unit   = `(?:[\pL%‰°℃/·\s]|\pL\^[-−]?\d)*`
	)
	return regexp.MustCompile(`^([^=≈]*[=≈])?\s*(` + number + unit + `)[.,;，。]?\s*$`)
})

// SimplifyEquation returns the number and unit of an equation that only states a value, such as "2.5 m" or
// "x_1 = 2.5 m". The result starts with "=" if there is a left-hand side. It is "" for any other equation.
func SimplifyEquation(linear string) string {
	match := simpleEquation().FindStringSubmatch(linear)
	if match == nil {
		return ""
	}
	value := strings.Join(strings.Fields(match[2]), " ")
	if match[1] != "" {
		return "=" + value
	}
	return value
}
