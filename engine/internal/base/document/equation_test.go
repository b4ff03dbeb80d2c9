package document_test

import (
	"testing"

	"github.com/rulegate/evaluate/engine/internal/base/document"
)

func TestSimplifyEquation(t *testing.T) {
	for linear, expected := range map[string]string{
		"191.69": "191.69", "x_101 = -2.5  m/s^2": "=-2.5 m/s^2", "R^2≈91.3%.": "=91.3%", "1.2×10^-3": "1.2×10^-3",
		"x": "", "y=0.5x+1": "", "x<0.5": "", "a=1/3": "", "i=1,2,3": "", "2^10": "",
	} {
		if actual := document.SimplifyEquation(linear); actual != expected {
			t.Errorf("SimplifyEquation(%q) = %q, expected %q", linear, actual, expected)
		}
	}
}
