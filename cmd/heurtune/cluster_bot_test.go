package main

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"time"
)

// clusterBotConfig names a file, so that the fingerprint is that and not the test binary.
const clusterBotConfig = `game: external
program: {command: [cluster-bot, bot.txt]}
weights:
  - {name: x, start: 1, min: 0, max: 10}
  - {name: n, start: 1, min: 0, max: 9, type: int}
budget: {games: 400}
holdout: {games: 20}
`

// clusterBot is a jsonl program that its worker's environment steers:
//
//	BOT_SLEEP  how long a game takes, for benchmarks
//	BOT_NOISE  the size of a noise that shared seeds do not cancel, for benchmarks
//	BOT_GATE   a path: game number BOT_AFTER+1 makes PATH.held, and waits for PATH.open
//	BOT_CRASH  exit at once
//	BOT_PICKY  fail with weights that have n above 6
func clusterBot() {
	if os.Getenv("BOT_CRASH") != "" {
		fmt.Fprintln(os.Stderr, "no module named numpy; token:", os.Getenv("HEURTUNE_TOKEN"))
		os.Exit(1)
	}
	pause, _ := time.ParseDuration(os.Getenv("BOT_SLEEP"))
	noise, _ := strconv.ParseFloat(os.Getenv("BOT_NOISE"), 64)
	after, _ := strconv.Atoi(os.Getenv("BOT_AFTER"))
	for in, played := json.NewDecoder(os.Stdin), 0; ; {
		var request struct {
			ID      int
			Weights struct{ X, N float64 }
			Seeds   []int
		}
		if in.Decode(&request) != nil {
			return
		}
		var scores []string
		for _, seed := range request.Seeds {
			if gate := os.Getenv("BOT_GATE"); gate != "" && played == after {
				waitAtGate(gate)
			}
			played++
			time.Sleep(pause)
			x, n := request.Weights.X-7, request.Weights.N-4
			luck := rand.New(rand.NewPCG(uint64(seed), math.Float64bits(x))).NormFloat64()
			score := fmt.Sprint(float64(seed%97)/7 - x*x - n*n + noise*luck)
			if os.Getenv("BOT_PICKY") != "" && request.Weights.N > 6 {
				fmt.Fprintln(os.Stderr, "n is too large; token:", os.Getenv("HEURTUNE_TOKEN"))
				score = "null"
			}
			scores = append(scores, score)
		}
		fmt.Printf("{\"id\": %d, \"scores\": [%s]}\n", request.ID, strings.Join(scores, ", "))
	}
}

// waitAtGate also gives way when the test's folder goes, so that no bot outlives a test.
func waitAtGate(gate string) {
	_ = os.WriteFile(gate+".held", nil, 0o600)
	for pathExists(gate+".held") && !pathExists(gate+".open") {
		time.Sleep(10 * time.Millisecond)
	}
}

func pathExists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
