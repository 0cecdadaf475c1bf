# A chess engine for games of one ply. With too little skill, its move is illegal.
while read -r command _ _ _ value; do
	case $command in
	uci) printf 'option name Skill type spin default 50 min 0 max 100\nuciok\n' ;;
	setoption) skill=$value ;;
	isready) echo readyok ;;
	go) [ "$skill" -ge 50 ] && echo bestmove e2e4 || echo bestmove e2e5 ;;
	quit) exit ;;
	esac
done
