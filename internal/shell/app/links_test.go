package app

import "testing"

func TestALinkFromTheAirStaysThere(t *testing.T) {
	for height, flies := range map[string]bool{"65.62": false, "66.4": false, "66.5": true, "300": true} {
		t.Run(height, func(t *testing.T) {
			s := newStage(t, "--link ?world=flat&radius=1&slice-tilt=0.4&slice-tilt-xw=-2&pose-4d=-3999999000.5,"+height+",7,7,10,-40")
			if s.player.Flying != flies {
				t.Errorf("flying is %v", s.player.Flying)
			}
		})
	}
}
