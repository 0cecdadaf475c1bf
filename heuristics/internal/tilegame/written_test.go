package tilegame_test

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/game2048"
	"github.com/heurtune/heurtune/heuristics/threes"
)

// Each main reads positions as 16 tiles, a count and the hint, a count and the deck.
// It prints the move, none or bad for each. REST stands for Threes' further arguments.
var toolchains = []struct {
	language, file, mainFile, main, rest string
	commands                             []string
}{
	{"c", "player.c", "main.c", `#include <stdio.h>
#include "player.c"
int main(void) {
	const char *names[] = {"bad", "none", "up", "down", "left", "right"};
	for (int n[40];;) {
		for (int i = 0; i < 17 || i < 18 + n[16] || i < 18 + n[16] + n[17 + n[16]]; i++) if (scanf("%d", n + i) != 1) return 0;
		puts(names[2 + best_move(n REST)]);
	}
}`, ", n + 17, n[16], n + 18 + n[16], n[17 + n[16]]", []string{
		"g++ -x c++ -std=c++11 -Wall -Wextra -Werror -pedantic -fsyntax-only player.c",
		"gcc -std=c99 -Wall -Wextra -Wshadow -Werror -pedantic -fsanitize=undefined -fno-sanitize-recover -o main.exe main.c", "./main.exe",
	}},
	{"java", "Player.java", "Main.java", `import java.util.*;
public class Main {
	static Scanner in = new Scanner(System.in);
	static int[] read(int count) { int[] list = new int[count]; Arrays.setAll(list, i -> in.nextInt()); return list; }
	public static void main(String[] args) {
		while (in.hasNextInt()) {
			int[][] board = {read(4), read(4), read(4), read(4)};
			int[] hint = read(in.nextInt()), deck = read(in.nextInt());
			try { System.out.println(Objects.toString(Player.bestMove(board REST), "none").toLowerCase()); }
			catch (IllegalArgumentException e) { System.out.println("bad"); }
		}
	}
}`, ", hint, deck", []string{"javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -Xlint:all -Werror Player.java Main.java", "java -XX:TieredStopAtLevel=1 -cp . Main"}},
	{"js", "player.mjs", "main.mjs", `import { readFileSync } from "node:fs";
import { bestMove } from "./player.mjs";
const n = readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
while (n.length) {
	const board = [4, 4, 4, 4].map((count) => n.splice(0, count)), hint = n.splice(0, n.shift()), deck = n.splice(0, n.shift());
	try { console.log(bestMove(board REST) ?? "none"); } catch (e) { console.log(e instanceof RangeError ? "bad" : e); }
}`, ", hint, deck.length ? deck : undefined", []string{"node main.mjs"}},
	{"python", "player.py", "main.py", `import sys
from player import best_move
for line in sys.stdin:
    n = [int(word) for word in line.split()]
    try:
        print(best_move([n[i:i + 4] for i in range(0, 16, 4)] REST) or "none")
    except ValueError:
        print("bad")`, ", n[17:17 + n[16]], n[18 + n[16]:] or None", []string{"python3 main.py"}},
}

// roughWeights moves each start by up to three spreads, so that every table counts.
func roughWeights(space heuristics.Space) []float64 {
	weights, stream := space.Starts(), rng.New(1, 0)
	for i, w := range space {
		weights[i] += w.Spread * (6*stream.Float64() - 3)
	}
	return weights
}

// question is a position, and the answers that are right.
type question struct {
	input string
	right []string
}

func ask(t *testing.T, game heuristics.Game, weights []float64, s step, deck []int) question {
	t.Helper()
	position := s.position()
	if s.Hint != nil && len(deck) > 0 {
		position += fmt.Sprint(" deck ", deck)
	}
	q := question{input: strings.NewReplacer("[", "", "]", "").Replace(fmt.Sprintln(s.Board, len(s.Hint), s.Hint, len(deck), deck))}
	moves := advise(t, game, weights, position).Moves
	for _, move := range moves {
		if moves[0].Value-move.Value <= 1e-6*math.Abs(moves[0].Value) {
			q.right = append(q.right, move.Move)
		}
	}
	if len(moves) == 0 {
		q.right = []string{"none"}
	}
	return q
}

func TestWrittenPlayersPickTheAdvisedMoves(t *testing.T) {
	for _, c := range []struct {
		kind      heuristics.Kind
		settings  string
		positions int
	}{
		{game2048.Kind, "player.evaluator=tables", 400},
		{game2048.Kind, "player.depth=2 rules.four_probability=0.4", 30},
		{game2048.Kind, "player.evaluator=tables player.depth=3 player.cutoff=0.2", 4},
		{threes.Kind, "player.evaluator=tables", 200},
		{threes.Kind, "player.depth=3 player.cutoff=0.3", 3},
		{threes.Kind, "player.evaluator=tables player.depth=2 rules.bonus=block", 25},
		{threes.Kind, "player.evaluator=tables player.depth=2 rules.variant=simple", 10},
	} {
		t.Run(c.kind.Name+" "+c.settings, func(t *testing.T) {
			t.Parallel()
			game := newGame(t, c.kind, c.settings)
			weights, steps := roughWeights(game.Info().Space), replay(t, newGame(t, c.kind, c.settings+" player.depth=2"))
			questions := []question{{"5 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 1 0\n", []string{"bad"}}}
			if steps[0].Hint != nil {
				for _, impossible := range []string{"3 1 2 3 0", "1 12 0", "2 6 12 0", "0 0", "1 1 5 2 2 2 2 2"} {
					questions = append(questions, question{"48 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 " + impossible + "\n", []string{"bad"}})
				}
			}
			for i := range c.positions {
				// Count back from the end, where boards are crowded and moves can be fatal.
				s := steps[len(steps)-1-(len(steps)-1)*i*i/(c.positions*c.positions)]
				questions = append(questions, ask(t, game, weights, s, [][]int{nil, {1, 3, 3}, {2}}[i%3]))
			}
			for i, tool := range toolchains {
				t.Run(tool.language, func(t *testing.T) { checkWritten(t, game, weights, i, questions) })
			}
		})
	}
}

func checkWritten(t *testing.T, game heuristics.Game, weights []float64, toolchain int, questions []question) {
	tool, folder := toolchains[toolchain], t.TempDir()
	source, err := game.(interface {
		WritePlayer(string, []float64) (string, error)
	}).WritePlayer(tool.language, weights)
	if err != nil {
		t.Fatal(err)
	}
	if game.Info().Name == "2048" {
		tool.rest = ""
	}
	for name, text := range map[string]string{tool.file: source, tool.mainFile: strings.Replace(tool.main, " REST", tool.rest, 1)} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	var input, output string
	for _, q := range questions {
		input += q.input
	}
	for _, command := range tool.commands {
		output = run(t, folder, command, input)
	}
	answers := strings.Fields(output)
	for i, q := range questions {
		if len(answers) != len(questions) || !slices.Contains(q.right, answers[i]) {
			t.Fatalf("position %d, %s: want one of %v, and the answers are %v", i, q.input, q.right, answers)
		}
	}
}

func run(t *testing.T, folder, line, input string) string {
	t.Helper()
	args := strings.Fields(line)
	if _, err := exec.LookPath(args[0]); err != nil && !strings.HasPrefix(args[0], "./") && os.Getenv("CI") != "true" {
		t.Skipf("%s is not installed", args[0])
	}
	command := exec.CommandContext(t.Context(), args[0], args[1:]...)
	command.Dir, command.Stdin = folder, strings.NewReader(input)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", line, err, output)
	}
	return string(output)
}
