DEPTH=3
extra=7 # tune: bonus
echo "scored $((DEPTH + extra + $1 % 10)) points"
