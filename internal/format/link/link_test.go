package link

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/internal/base/config"
)

func TestALinkHasTheMeaningOfItsFlags(t *testing.T) {
	for address, flags := range map[string]string{
		"https://example.org/a/?seed=7&view=sunset&slice-tilt=0.3&cubes#top":    "--seed 7 --view sunset --slice-tilt 0.3 --cubes",
		" ?SEED=7&&pose-4d=-3999999999.5%2C70,1e+3,0,5,6&utm_source=x&fbclid=y": "--seed 7 --pose-4d -3999999999.5,70,1000,0,5,6",
		"?lesson=wall": "--lesson wall", "?world=120-cell&smooth=false&embed": "--world 120-cell --smooth=false --embed",
		"?labels=a%26b%20c%2Bd;%3Cb%3E": "--labels a&b\x00c+d;<b>", "http://127.0.0.1:8044/": "",
	} {
		args := strings.Fields(flags)
		for i := range args {
			args[i] = strings.ReplaceAll(args[i], "\x00", " ")
		}
		want, err := config.ReadStored(args, config.CommandLine)
		got, readErr := Read(address)
		again, againErr := Read(Query(got, config.Smooth))
		isSame := func(v config.Values) bool {
			return slices.Equal(v.Args(), want.Args()) && config.Smooth.Given(v) == config.Smooth.Given(want)
		}
		if err = cmp.Or(err, readErr, againErr); err != nil || !isSame(got) || !isSame(again) {
			t.Errorf("%s is %v, and written again %v: %v", address, got.Args(), again.Args(), err)
		}
	}
}

func TestALinkIsOnlyData(t *testing.T) {
	for address, said := range map[string]string{
		"?world=a.lua": "not built in", "?lesson=../a.lua": "not built in", "?world=https://u:secret@example.org/a.zarr": "another site",
		"?sede=7": "nearest is seed", "?seed=-1": "seed", "?seed=%zz": "escaped", "seed=7": "question mark",
		"?" + strings.Repeat("&", MaxBytes): "4096",
	} {
		if _, err := Read(address); err == nil || !strings.Contains(err.Error(), said) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%.40s gives %v", address, err)
		}
	}
	for _, info := range config.In(config.CommandLine) {
		form := strings.Split(info.Form, ".")[0]
		if _, err := Read("?" + info.Name + "=a.png"); err == nil && slices.Contains([]string{"F", "FILE", "DIR", "ARRAY", "URL"}, form) {
			t.Errorf("a link may give --%s", info.Name)
		}
	}
	if code := Frame(`http://a/?x="><b>`, `"<i>`); strings.Count(code, "<") != 2 || strings.Count(code, `"`) != 12 {
		t.Error(code)
	}
}
