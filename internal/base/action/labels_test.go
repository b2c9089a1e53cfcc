package action

import "testing"

func TestATouchScreenIsNotToldOfKeysOrTheWheel(t *testing.T) {
	const text = "Scroll up, or scroll a notch. Walk with {left} and {right}, then hold {right}. {hint}: a hint, and no {such} thing."
	want := "Scroll up, or scroll a notch. Walk with A and D, then hold D. H: a hint, and no {such} thing."
	if got := usualLabels().Expand(text); got != want {
		t.Error(got)
	}
	want = "Move the slider right, or move the slider a notch. " +
		"Walk with the stick, then hold stick right. Hint: a hint, and no {such} thing."
	if got := usualLabels().ForTouch().Expand(text); got != want {
		t.Error(got)
	}
}
