package main

import (
	"strings"
	"testing"
	"time"
)

func TestASummaryGivesTheMedianAndRangeOfEachRunsOwnRatio(t *testing.T) {
	all := summary{}
	for _, cores := range [][2]float64{{0.3, 0.6}, {0.4, 0.2}, {0.6, 0.8}} {
		taking := func(cores float64) result {
			return result{load: loads["racers"], processors: processors{serverCPU: cores, redisCPU: cores, span: 30 * time.Second}}
		}
		all["racers"] = append(all["racers"], pair{taking(cores[0]), taking(cores[1]), 6 * time.Millisecond})
	}
	var report strings.Builder
	if err := all.write(&report); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"| 1000 racers in rooms of 4 | Server CPU without ratings, cores | 0.40 (0.30 to 0.60) | 0.60 (0.20 to 0.80) | 0.75 (0.50 to 2.00) | 0.8, met |",
		"| Rating these games, cores | 0.20 (0.20 to 0.20) |  |  |  |",
		"| Server CPU with ratings, cores | 0.60 (0.50 to 0.80) | 0.60 (0.20 to 0.80) | 1.00 (0.83 to 3.00) |  |",
		"| 0.75 (0.50 to 2.00) | 0.5, missed |",
	} {
		if !strings.Contains(report.String(), want) {
			t.Errorf("the report lacks %q:\n%s", want, &report)
		}
	}
}
