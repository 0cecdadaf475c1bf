package memory

import (
	"context"

	engine "github.com/heurtune/heurtune/engine/memory"
	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/heuristics"
)

// The purposes of a seed's streams. A stream goes with a seat, not a player, so
// that equal players meet the same luck when they change seats.
const (
	dealStream = iota
	firstSeatStream
	secondSeatStream
)

// movesPerCheck is how many moves may pass before a look at the context.
const movesPerCheck = 1024

type player struct {
	game          *game
	table         *engine.Table
	own, opponent agent
	unchecked     int
	// watch, if set, is told of each move once it is made.
	watch func(event) error
}

// event is one move of a game.
type event struct {
	ownSeat, mover int
	places, faces  [2]int
	result         engine.Result
}

func (g *game) NewPlayer() heuristics.Player { return &player{game: g} }

func (p *player) Play(ctx context.Context, jobs []heuristics.Job, outcomes []heuristics.Outcome) (err error) {
	if p.table == nil {
		p.table, p.own = engine.NewTable(p.game.rules), p.game.newAgent(p.game.policy, nil)
		if p.game.rules.Players == 2 {
			p.opponent = p.game.newOpponent()
		}
	}
	p.unchecked = 0
	for _, job := range jobs {
		p.own.weights = job.Weights
		for i, seed := range job.Seeds {
			if p.game.rival != "" {
				p.opponent.weights = job.Opponent(seed)
			}
			if outcomes[i], err = p.playDeal(ctx, seed); err != nil {
				return err
			}
		}
		outcomes = outcomes[len(job.Seeds):]
	}
	return nil
}

func (p *player) Close() error { return nil }

// playDeal plays one deal from each seat.
func (p *player) playDeal(ctx context.Context, seed uint64) (outcome heuristics.Outcome, err error) {
	t, players := p.table, p.game.rules.Players
	t.Deal(rng.New(seed, dealStream))
	streams := [2]rng.Stream{rng.New(seed, firstSeatStream), rng.New(seed, secondSeatStream)}
	for seat := range players {
		p.own.stream, p.opponent.stream = streams[seat], streams[1-seat]
		if err := p.playFrom(ctx, seat); err != nil {
			return heuristics.Outcome{}, err
		}
		lead := t.Taken[seat] - t.Taken[1-seat]
		outcome.Score += float64(lead) / 2
		outcome.Moves += uint32(t.Moves)
		outcome.Detail += uint64(t.Turns)*turnUnit + heuristics.ResultDetail(float64(lead))
	}
	if players == 1 {
		outcome.Score = float64(t.Moves)
	}
	return outcome, nil
}

func (p *player) playFrom(ctx context.Context, ownSeat int) error {
	var seats [2]*agent
	seats[ownSeat], seats[1-ownSeat] = &p.own, &p.opponent
	t := p.table
	t.Start([2]int{seats[0].capacity, seats[1].capacity})
	for !t.Over() {
		if p.unchecked--; p.unchecked < 0 {
			if p.unchecked = movesPerCheck; ctx.Err() != nil {
				return ctx.Err()
			}
		}
		mover, mind := t.Seat, t.Mind()
		first, move := seats[mover].first(mind)
		firstFace := t.TurnFirst(first)
		second := seats[mover].second(mind, move, first, firstFace)
		secondFace, result := t.TurnSecond(second)
		if p.watch != nil {
			if err := p.watch(event{ownSeat, mover, [2]int{first, second}, [2]int{firstFace, secondFace}, result}); err != nil {
				return err
			}
		}
	}
	return nil
}
