package config

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func read(t *testing.T, args string) Values {
	t.Helper()
	flags, err := ReadFlags(strings.Fields(args), CommandLine)
	if err != nil {
		t.Fatal(err)
	}
	return flags.Values
}

// examples has a value for each form, unlike any default. A setting of a new form needs one here.
var examples = map[string]string{
	"": "true", "N": "", "X": "0.25", "A": "-0.45", "D": "-3999999999.000000001", "T": "0.7", "DEG": "33.5", "SHARE": "0.5",
	"CELLS": "12.5", "SECONDS": "9", "NAME": "a b", "NAME|FILE": "é.npy", "FILE": "-", "DIR": "d", "F": "a.obj", "F.png": "a.png",
	"F.npy": "a.npy", "WxH": "3x2", "CxR": "3x2", "A:B": "2:5", "FROM:TO": "-8:8", "ORDER": "wzx", "X[:Y]": "-1e+30:2",
	"a,b,c,d": "1,2.5,3", "yaw,pitch": "-170,12.5", "a,b,c,yaw,pitch": "1,-2,3.5,4,5", "x,y,z,w,yaw,pitch": "1,-2,3.5,-4,5,6",
	"a0,b0,c0,a1,b1,c1": "-1,-2,-3,4,5,6.5", "x0,y0,z0,w0,x1,y1,z1,w1": "-9,1,2,3,-4,5,6,7", "x,y,z,w": "1,1,1,1",
	"RRGGBB": "0a80ff", "PIXELS": "1.5", "F.svg": "a.svg", "vertices|A,B,...": "0.25,1", "A;B;...": "a, b;;<c>",
	"LO:HI": "-1e+30:2", "LABEL": "18446744073709551615", "SIDE:SHARE": "+x:0.25", "i,j,k,l": "-0.5,2,3.25", "ARRAY": "a.nii.gz",
	"URL": "https://example.org/a/?b=1", "ADDRESS:PORT": "[::1]:80",
}

func TestEverySettingIsWrittenAsItIsRead(t *testing.T) {
	names := map[string]bool{}
	for _, info := range In(asFlags | SettingsFile) {
		text, known := examples[info.Form]
		if len(info.Choices) > 0 {
			text, known = info.Choices[1], true
		}
		if low, _, isRange := strings.Cut(info.Range, " to "); isRange && info.Form == "N" {
			text = low
		}
		v, err := info.Read(Values{}, text)
		if !known || err != nil || names[info.Name] || info.Help() == "" {
			t.Fatalf("%s with %q: %v", info.Name, text, err)
		}
		names[info.Name] = true
		if info.Given(v) && info.Text(v) != text {
			t.Errorf("%s writes %q as %q", info.Name, text, info.Text(v))
		}
		if info.Places&CommandLine == 0 {
			continue
		}
		if back, err := ReadStored(v.Args(), CommandLine); err != nil || Changed(v, back) != nil {
			t.Errorf("%v comes back as %v, %v", v.Args(), back.Args(), err)
		}
	}
	if len(names) != len(all) {
		t.Errorf("%d settings are declared, and %d are in a group that is listed", len(all), len(names))
	}
}

func TestSettingsAreListedInTheOrderOfTheirDeclarations(t *testing.T) {
	source, err := os.ReadFile("settings.go")
	var want []string
	for _, match := range regexp.MustCompile(`(?:(?:declare|shorthand)\(\w+, |effect\()"([^"]+)"`).FindAllSubmatch(source, -1) {
		want = append(want, string(match[1]))
	}
	if got := Names(asFlags | SettingsFile); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestOneDeclarationIsAllThatASettingNeeds(t *testing.T) {
	defer func(before []*Info, inGroup []*Info) { all, light.Settings = before, inGroup }(all, light.Settings)
	earlier := Fov.With(Values{}, 30)
	sample := declare(light, "sample", number("X", 0, 2), "for a test").or(1).alsoIn(SettingsFile)

	typed := read(t, "--sample 0.5").Over(earlier)
	stored, err := ReadStored(typed.In(Pictures).Args(), Pictures)
	if err != nil || sample.Get(stored) != 0.5 || Fov.Get(stored) != 30 || sample.Get(earlier) != 1 {
		t.Errorf("a picture keeps %v, %v", stored.Args(), err)
	}
	if sample.Help() != "for a test, 0 to 2 (default 1)" || !slices.Contains(Names(SettingsFile), "sample") {
		t.Errorf("its help is %q, and the file's settings are %v", sample.Help(), Names(SettingsFile))
	}
	for place, want := range map[Place]string{
		CommandLine: "--sample: 2.1 is not between 0 and 2",
		Saves:       "--sample has no place there",
	} {
		if _, err := ReadFlags([]string{"--sample=2.1"}, place); err == nil || err.Error() != want {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheLaterOfTwoFlagsCounts(t *testing.T) {
	for args, want := range map[string]string{
		"--radius 3 --radius 5":                  "--radius 5",
		"--cubes --slice-prisms":                 "",
		"--slice-prisms=false":                   "--cubes",
		"--slice-tilt 1 --normal 0,0,0,1":        "--slice-tilt 0 --slice-tilt-xw 0 --slice-tilt-yw 0",
		"--normal 0,0,0,1 --slice-tilt-xw -0.25": "--slice-tilt 0 --slice-tilt-xw -0.25 --slice-tilt-yw 0",
	} {
		if got := strings.Join(read(t, args).Args(), " "); got != want {
			t.Errorf("%s gives %q", args, got)
		}
	}
}

func TestValuesNeverChangeOnceMade(t *testing.T) {
	v := read(t, "--fov 30 --radius 2 --threads 1")
	want := v.Args()
	others := []Values{Fov.With(v, 40), v.Without(Fov), v.Only(Fov), v.In(Pictures), v.Pin(Size), read(t, "--fov 9").Over(v)}
	for _, other := range others {
		if slices.Equal(other.Args(), want) || !slices.Equal(v.Args(), want) {
			t.Errorf("%v was made, and left %v", other.Args(), v.Args())
		}
	}
}

func TestAnEffectFollowsTheQualityUnlessItIsGiven(t *testing.T) {
	given := read(t, "--ao 0.5 --shadows 0")
	got := []float64{
		AO.Scale(Values{}, Medium), AO.Scale(Values{}, High), AO.Scale(given, Low), Shadows.Scale(given, High), Godrays.Scale(given, High),
	}
	if !slices.Equal(got, []float64{0, 1, 0.5, 0, 0}) {
		t.Errorf("the scales are %v", got)
	}
}
