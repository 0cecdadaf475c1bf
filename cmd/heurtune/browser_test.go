package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner/runs"
)

// browser is a tab of headless Chromium. A script error fails the test, and so
// does any request to the network, which the page's policy reports.
type browser struct {
	t   *testing.T
	tab context.Context
}

func newBrowser(t *testing.T) browser {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") != "true" {
		t.Skip("chromium is not installed")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.WSURLReadTimeout(2*time.Minute))
	limited, stop := context.WithTimeout(context.WithoutCancel(t.Context()), 5*time.Minute)
	allocator, release := chromedp.NewExecAllocator(limited, options...)
	tab, closeTab := chromedp.NewContext(allocator)
	messages := chromedp.Console(tab)
	var listening sync.WaitGroup
	listening.Go(func() {
		for message, err := range messages {
			// A failed request is the live page's own business.
			if err == nil && (message.IsException() || message.Source == "security") {
				t.Errorf("console: %v", message)
			}
		}
	})
	t.Cleanup(func() { closeTab(); release(); stop(); listening.Wait() })
	return browser{t, tab}
}

func (b browser) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.tab, actions...); err != nil {
		b.t.Fatal(err)
	}
}

func (b browser) holds(condition string) bool {
	b.t.Helper()
	holds, err := chromedp.Run(b.tab, chromedp.Evaluate[bool]("!!("+condition+")"))
	if err != nil {
		b.t.Fatalf("%s: %v", condition, err)
	}
	return holds
}

func (b browser) expect(conditions ...string) {
	b.t.Helper()
	for _, condition := range conditions {
		if !b.holds(condition) {
			b.t.Errorf("not so: %s", condition)
		}
	}
}

// await polls from outside, since the page's policy forbids injected scripts.
func (b browser) await(condition string) {
	b.t.Helper()
	for !b.holds(condition) {
		time.Sleep(50 * time.Millisecond)
	}
}

func (b browser) openReport(run string) {
	b.t.Helper()
	b.do(chromedp.Navigate("file://" + filepath.ToSlash(filepath.Join(run, runs.ReportFileName))))
	for _, width := range []int64{360, 390, 1280} {
		b.do(chromedp.EmulateViewport(width, 800))
		b.expect(fmt.Sprintf("document.documentElement.scrollWidth <= %d", width), longScoresStayOnOneLine)
	}
}

const longScoresStayOnOneLine = `[...document.querySelectorAll(".score strong")].every(score => {
	const text = score.textContent;
	score.textContent = "+1,234,567";
	const height = score.offsetHeight;
	score.textContent = text;
	return height < 2 * parseFloat(getComputedStyle(score).fontSize);
})`

func says(selector, text string) string {
	return fmt.Sprintf("document.querySelector(%q)?.textContent.includes(%q)", selector, text)
}

func has(selector string, n int) string {
	return fmt.Sprintf("document.querySelectorAll(%q).length == %d", selector, n)
}

func TestTheReportOfEachGameInABrowser(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	bothPlayed := has("#distribution .area", 2)
	board := []string{has("#tables .board div", 32), has("#replay .board div", 16), says("#measures", "reached"), bothPlayed}
	for config, conditions := range map[string][]string{
		"2048":      board,
		"threes":    board,
		"sanguosha": {says("#measures", "lord"), says("#replay pre", "杀"), bothPlayed, says(".score.tuned", "Elo")},
		"memory":    {says("#measures", "exact"), has("#replay pre", 1), bothPlayed},
		filepath.Join("..", "..", "configs", "examples", "connect-four", "connect-four.yaml"): {has("#replay *", 0), has("#distribution .area", 1)},
	} {
		run := filepath.Join(t.TempDir(), "run")
		var status statusJSON
		output := heurtune(t, "tune", config, "--out", run, "--set", "budget.games=300", "--set", "holdout.games=40", "--json")
		if err := json.Unmarshal(output, &status); err != nil {
			t.Fatal(err)
		}
		tuned, _, _ := status.Result.Tuned.Rounded()
		b.openReport(run)
		b.expect(append(conditions, says(".score.tuned strong", tuned), has(".weight", len(status.Result.Weights)),
			"document.querySelector('#curve .population[points]').getBoundingClientRect().width > 500",
			says("#config pre", "game:"))...)
	}
}

func TestImportanceAndTheReplayInABrowser(t *testing.T) {
	t.Parallel()
	b, run := newBrowser(t), filepath.Join(t.TempDir(), "run")
	heurtune(t, "tune", "2048-classic", "--out", run, "--set", "budget.games=1000", "--set", "holdout.games=20")
	heurtune(t, "report", run, "--importance", "--games", "30")
	b.openReport(run)
	b.expect(says("#importance", "the same 30 games"), says("#importance", "position_"))

	moves := strings.Count(string(heurtune(t, "play", "2048-classic", "--weights", run, "--json")), "\n") - 1
	b.expect(says("#replay .caption", fmt.Sprintf("Position %d of %d", moves, moves)))
	b.do(chromedp.Click("#replay button"))
	b.await("document.querySelector('#replay input').valueAsNumber < 200")
}

func TestUsersTextStaysTextInABrowser(t *testing.T) {
	t.Parallel()
	const markup = `</pre></script><img src=x onerror=alert(1)>{{.}}`
	b, run := newBrowser(t), t.TempDir()
	_, err := runs.Tune(t.Context(), run, runs.Function{
		Weights:  heuristics.Space{{Name: markup, Meaning: markup, Max: 1}},
		Score:    func(w []float64, _ uint64) float64 { return w[0] },
		Settings: []string{"budget.games=1000"},
	})
	if err != nil {
		t.Fatal(err)
	}
	b.openReport(run)
	b.expect(has("img", 0), says(".weight h3", markup), says(".weight > small", markup), says(".warning", markup), says("#config pre", markup))
}

func TestWatchFollowsARunInABrowser(t *testing.T) {
	t.Parallel()
	b, run := newBrowser(t), filepath.Join(t.TempDir(), "run")
	start := func(args ...string) (*exec.Cmd, *bufio.Reader) {
		command := exec.CommandContext(t.Context(), "heurtune", args...)
		stdout, _ := command.StdoutPipe()
		if err := command.Start(); err != nil {
			t.Fatal(err)
		}
		return command, bufio.NewReader(stdout)
	}
	stop := func(command *exec.Cmd) { _, _ = command.Process.Kill(), command.Wait() }

	tune, _ := start("tune", "2048", "--out", run, "--workers", "1", "--set", "budget.games=1e9", "--set", "holdout.games=50")
	if err := awaitGeneration(run, 1); err != nil {
		t.Fatal(err)
	}
	watch, stdout := start("watch", run)
	url, _ := stdout.ReadString('\n')
	if !strings.HasPrefix(url, "http://127.0.0.1:") {
		t.Fatalf("watch printed %q", url)
	}
	b.do(chromedp.Navigate(strings.TrimSpace(url)), chromedp.Evaluate[chromedp.Void]("window.before = document.querySelector('#summary').textContent"))
	b.expect(says(".state", "running"), has(".score", 0))
	b.await("document.querySelector('#summary').textContent != window.before")

	stop(tune)
	heurtune(t, "resume", run, "--finish")
	b.await(says(".state", "finished"))
	b.expect("window.before", has(".score", 3), has("#replay .board div", 16), has("#offline[hidden]", 1))
	stop(watch)
	b.await(has("#offline[hidden]", 0))
}

func TestTablesAndChoicesInABrowser(t *testing.T) {
	t.Parallel()
	const markup = `</span><img src=x onerror=alert(1)>`
	space := heuristics.Space{
		{Name: "algorithm", Choices: heuristics.ChoicesOf("as", "mmas", markup)},
		{Name: "free", Start: 5, Min: -heuristics.Unbounded, Max: heuristics.Unbounded},
	}
	space = append(space, heuristics.Table{Name: "margins", Shape: [3]int{6}}.Cells(heuristics.Weight{Start: 100, Max: 900})...)
	for i := range 12 {
		table := heuristics.Table{Name: fmt.Sprint("squares", i), Shape: [3]int{8, 8}}
		space = append(space, table.Cells(heuristics.Weight{Start: -100, Min: -200, Max: 200, Integer: true})...)
	}
	b, run := newBrowser(t), t.TempDir()
	// With this budget the run keeps every candidate's weights, even if each plays one game.
	_, err := runs.Tune(t.Context(), run, runs.Function{
		Weights: space, Score: func(w []float64, _ uint64) float64 { return w[0] + w[1] }, Settings: []string{"budget.games=600", "holdout.games=10"},
	})
	if err != nil {
		t.Fatal(err)
	}
	b.openReport(run)
	b.expect(has("img", 0), has(".weight", 1), has(".choice polygon", 3), says(".choice .legend", markup), says("#choices", "of the candidates"),
		has(".table .chart polyline", 2), has(".pair .board div", 12*2*64))
	const (
		textFits   = `[...document.querySelectorAll(".pair .board div")].every(cell => cell.scrollWidth <= cell.clientWidth)`
		sideBySide = `[...document.querySelectorAll(".pair")].every(pair => pair.children[0].offsetTop == pair.children[1].offsetTop)`
	)
	b.expect(textFits, sideBySide)
	b.do(chromedp.EmulateViewport(360, 800))
	b.expect(textFits, sideBySide)
	b.do(chromedp.Click(chromedp.CSS(".pair")))
	b.expect(`document.querySelector(".pair .board").offsetWidth > 300`)
}
