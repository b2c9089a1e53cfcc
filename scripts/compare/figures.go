package main

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"text/tabwriter"

	"gonum.org/v1/gonum/stat"
)

// figures are the numbers of one run, by name.
type figures map[string]float64

// parse reads a benchmark's JSON. What is neither a number nor the list of passes is left out.
func parse(output []byte) (figures, error) {
	var fields map[string]json.RawMessage
	var breakdown struct {
		Passes []struct {
			Name string
			MS   float64
		}
	}
	if json.Unmarshal(output, &fields) != nil || json.Unmarshal(output, &breakdown) != nil {
		return nil, fmt.Errorf("the flags ask for no benchmark: the program printed %.60q", output)
	}
	f := figures{}
	for name, text := range fields {
		var value float64
		if json.Unmarshal(text, &value) == nil {
			f[name] = value
		}
	}
	for _, pass := range breakdown.Passes {
		f["pass "+pass.Name] = pass.MS
	}
	return f, nil
}

// report prints the medians of each figure that the new program has, and of its ratios within the pairs of runs.
func report(out io.Writer, pairs [][2]figures) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "figure\tbase\tnew\tratio\tspread")
	for _, name := range slices.Sorted(maps.Keys(pairs[0][1])) {
		var before, after, ratios []float64
		for _, pair := range pairs {
			after = append(after, pair[1][name])
			if old, ok := pair[0][name]; ok {
				before = append(before, old)
			}
			if old := pair[0][name]; old != 0 {
				ratios = append(ratios, pair[1][name]/old)
			}
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t", name, median("%.6g", before), median("%.6g", after))
		if len(ratios) > 0 {
			fmt.Fprint(table, median("%.2f", ratios))
		}
		if len(ratios) > 1 {
			fmt.Fprintf(table, "\t%.2f to %.2f", slices.Min(ratios), slices.Max(ratios))
		}
		fmt.Fprintln(table)
	}
	return table.Flush()
}

func median(format string, values []float64) string {
	if len(values) == 0 {
		return "-"
	}
	sorted := slices.Sorted(slices.Values(values))
	return fmt.Sprintf(format, stat.Mean(sorted[(len(sorted)-1)/2:len(sorted)/2+1], nil))
}
