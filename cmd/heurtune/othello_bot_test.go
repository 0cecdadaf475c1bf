package main

import (
	"encoding/json"
	"os"

	"github.com/heurtune/heurtune/engine/rng"
)

// othelloBot speaks jsonl. It takes the move that gains most by its table of
// squares, plays against random moves, and scores its lead in discs.
func othelloBot() {
	for requests := json.NewDecoder(os.Stdin); ; {
		var request struct {
			ID      int
			Weights struct{ Squares [8][8]int }
			Seeds   []uint64
		}
		if requests.Decode(&request) != nil {
			return
		}
		reply := struct {
			ID     int   `json:"id"`
			Scores []int `json:"scores"`
		}{ID: request.ID}
		for _, seed := range request.Seeds {
			reply.Scores = append(reply.Scores, playOthello(&request.Weights.Squares, rng.New(seed, 0)))
		}
		if json.NewEncoder(os.Stdout).Encode(reply) != nil {
			return
		}
	}
}

// othelloBoard has 1 for the bot's discs and -1 for its opponent's.
type othelloBoard [8][8]int

func playOthello(squares *[8][8]int, random rng.Stream) (lead int) {
	board := othelloBoard{3: {3: -1, 4: 1}, 4: {3: 1, 4: -1}}
	for side, passes := 1, 0; passes < 2; side = -side {
		best, bestValue := board, -1e18
		for cell := range 64 {
			next, legal := board.move(cell/8, cell%8, side)
			if !legal {
				continue
			}
			value := random.Float64()
			for c := 0; c < 64 && side == 1; c++ {
				value += float64(squares[c/8][c%8] * next[c/8][c%8])
			}
			if value > bestValue {
				best, bestValue = next, value
			}
		}
		if passes++; best != board {
			board, passes = best, 0
		}
	}
	for cell := range 64 {
		lead += board[cell/8][cell%8]
	}
	return lead
}

func (b *othelloBoard) at(row, column int) int {
	if min(row, column) < 0 || max(row, column) > 7 {
		return 0
	}
	return b[row][column]
}

func (b *othelloBoard) move(row, column, side int) (next othelloBoard, legal bool) {
	if b[row][column] != 0 {
		return next, false
	}
	next = *b
	for direction := range 9 {
		down, right, n := direction/3-1, direction%3-1, 1
		for b.at(row+n*down, column+n*right) == -side {
			n++
		}
		if n > 1 && b.at(row+n*down, column+n*right) == side {
			for i := range n {
				next[row+i*down][column+i*right], legal = side, true
			}
		}
	}
	return next, legal
}
