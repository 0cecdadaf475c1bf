package sanguosha

import (
	"fmt"
	"slices"

	"github.com/heurtune/heurtune/engine/rng"
)

// The purposes of a seed's streams. Blind picks have their own, so that the
// pile's order does not depend on how the players play.
const (
	forShuffles = iota + 1
	forBlindPicks
	forGenerals
)

// Game is one table. The zero value is ready for Deal or Suppose.
type Game struct {
	// Watch, if set, is called after each event.
	Watch func(Event)

	state
	players []Player
	// dealt is the game just after the last Deal, of dealtSeed. Fair matches play
	// each deal more than once.
	dealt     state
	dealtSeed uint64

	// Players get slices of these, so that asking them allocates nothing.
	generals [64]General
	offered  [8]General
	arranged [5]Card
}

// state is all that a new game clears.
type state struct {
	rules     Rules
	seats     [seatPlaces]seat
	living    Seats
	alive     census
	lord      int
	turn      int
	round     int
	slashes   int // played in this play phase
	playable  Kinds
	abilities Skills
	// uses has what each skill of the seat whose turn it is has counted in this turn.
	uses        [mostSkills]uint8
	gaveUpSlash bool
	// shunners has the seats with a skill that keeps cards from targeting them.
	shunners Seats
	moves    int
	over     bool
	winner   Role

	// A card is in the pile, a hand, the shown cards of a seat, or one of these.
	discards  Cards
	resolving Cards // out of a reshuffle's reach until the action is over
	pile      [128]Card
	pileSize  int

	// nullifiers has the seats that hold a nullification, and some that did.
	nullifiers Seats
	// showing has the seats that show a card of each kind.
	showing [32]Seats
	deeds   deedCounts
	age     int

	shuffles, blindPicks, generalDeals rng.Stream
}

// seatPlaces is a power of two, so that a mask replaces the bounds check on a seat.
// It is the mask of [Seats.Has] too, or a seat out of range could show a hidden role.
const seatPlaces = 16

func (g *Game) at(seat int) *seat { return &g.seats[seat&(seatPlaces-1)] }

type seat struct {
	character
	hp       int
	hand     Cards
	handSize int
	knows    Cards // it can place any of these that is in another hand
	shown    Cards // equipment and delayed tricks
	// disguised lies before it as an indulgence, though it is another card. It is
	// not among shown, but it counts in worn.
	disguised   Cards
	extraDamage uint8 // until its turn ends
	// Its skills have been told of toldLeft cards that left its hand, and not yet of lostEquipment.
	toldLeft      int32
	lostEquipment uint8
	held          Kinds // those in hand
	worn          Kinds // those shown
	// around has the seats up to so many steps away, without horses.
	around         [longestReach + 1]Seats
	attack         reach // with what it wears
	masked         Seats // it does not know their roles while they live
	unmasked       Seats // it knows their roles, though the rules hide them
	deedCount      int   // its share of the game's age
	role           Role
	lightningFirst bool // it was placed after any indulgence
	// gained counts the cards that have entered the hand. passedAt has that count
	// from when it last let a call for a slash, a dodge or a peach go by.
	gained   int32
	passedAt [Peach + 1]int32
}

// Deal starts a game with the lord at seat 0. The seed decides all chance. With
// generals, the players pick those and get their hands only in [Game.Play].
func (g *Game) Deal(rules Rules, seed uint64) {
	if g.dealt.rules == rules && g.dealtSeed == seed {
		g.state = g.dealt
	} else {
		g.deal(rules, seed)
		g.dealt, g.dealtSeed = g.state, seed
	}
	if !rules.Generals {
		g.noteHands()
	}
}

func (g *Game) dealHands() {
	for i := range g.rules.Players {
		g.deliver(i, 4)
	}
}

func (g *Game) noteHands() {
	for i := range g.rules.Players {
		g.note("deal", i, 0, g.at(i).hand)
	}
}

func (g *Game) deal(rules Rules, seed uint64) {
	g.reset(rules, seed)
	roles, sexes := g.dealRoles(), g.shuffles.Uint64()
	for i := range rules.Players {
		g.at(i).role = roles[i]
		g.seatGeneral(i, 0, sexes>>i&1 == 1)
	}
	g.living, g.alive, g.round = only(rules.Players)-1, rules.cast(), 1
	g.maskRoles()
	g.measureDistances()
	g.shuffle(rules.Deck())
	if rules.Generals {
		g.generalDeals = rng.New(seed, forGenerals)
	} else {
		g.dealHands()
	}
}

func (g *Game) reset(rules Rules, seed uint64) {
	g.state = state{}
	g.rules, g.shuffles, g.blindPicks = rules, rng.New(seed, forShuffles), rng.New(seed, forBlindPicks)
}

func (g *Game) dealRoles() [MaxPlayers]Role {
	// Only open roles can have a fixed order, which would give hidden ones away.
	if g.rules.twoAgainstTwo() && g.rules.OpenRoles {
		return [MaxPlayers]Role{Lord, Rebel, Loyalist, Rebel}
	}
	roles, dealt := [MaxPlayers]Role{Lord}, 1
	for role := Loyalist; role <= Renegade; role++ {
		for range g.rules.Count(role) {
			place := 1 + g.shuffles.IntN(dealt)
			roles[dealt] = roles[place]
			roles[place] = role
			dealt++
		}
	}
	return roles
}

// Result is how a game ended.
type Result struct {
	// Winner is the side that won, or Unknown for a draw.
	Winner Role
	// Winners includes the dead of that side, but only the surviving renegade.
	Winners Seats
	Rounds  int
	Moves   int // cards played in play phases
}

// Play plays a game that was just dealt to its end, with a Player for each seat.
func (g *Game) Play(players []Player) Result {
	if g.players = players; g.rules.Generals {
		g.pickGenerals()
		g.dealHands()
		g.noteHands()
	}
	g.takeTurn()
	return g.finish()
}

// Resume plays a game that was just supposed to its end, starting with the
// given action in the play phase of the seat whose turn it is.
func (g *Game) Resume(players []Player, first Action) Result {
	g.players = players
	if !first.Ends() {
		g.perform(first)
		g.playPhase()
	}
	g.endTurn()
	return g.finish()
}

func (g *Game) finish() Result {
	for g.passTurn() {
		g.takeTurn()
	}
	result := Result{Winner: g.winner, Rounds: g.round, Moves: g.moves}
	for i := range g.rules.Players {
		if g.at(i).role.Side() == g.winner {
			result.Winners |= only(i)
		}
	}
	if g.winner == Renegade {
		result.Winners &= g.living
	}
	return result
}

// View returns what a seat can see.
func (g *Game) View(seat int) View { return View{g, seat} }

// ask puts a question to a seat, unless the game is over or it has no choice
// but to decline.
func (g *Game) ask(seat int, question Question) Cards {
	if g.over || question.Options.Empty() {
		return Cards{}
	}
	pair := question.Topic.Count() == 2
	if pair && question.Options.lone() {
		return Cards{}
	}
	answer := g.players[seat].Choose(View{g, seat}, question)
	if answer.Empty() && question.Topic.Optional() {
		return answer
	}
	if !answer.within(question.Options) || !pair && !answer.lone() || pair && answer.Count() != 2 {
		panic(foul{seat, answer})
	}
	return answer
}

// foul is an illegal decision.
type foul struct {
	seat  int
	cards Cards
}

func (f foul) Error() string {
	return fmt.Sprintf("sanguosha: seat %d may not use the cards %v in this way", f.seat, slices.Collect(f.cards.All()))
}

func (g *Game) note(verb string, seat int, targets Seats, cards Cards) {
	if g.Watch != nil {
		g.Watch(Event{Verb: verb, Seat: seat, Targets: targets, Cards: cards})
	}
}
