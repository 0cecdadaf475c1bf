package configs

import (
	"math"
	"math/big"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/heurtune/heurtune/heuristics/option"
)

const defaultSeed, constraintsKey = 1, "constraints"

// readTop reads the keys outside any section, with c's values as defaults.
// The folder is left as it was written.
func (c *Config) readTop(given option.Values) error {
	top := option.NewReader("", given)
	if c.Name = strings.TrimSpace(top.Text("name", c.Name, "")); c.Name != safeName(c.Name) {
		top.Refuse("name", "must be fit to name a folder, such as "+strconv.Quote(safeName(c.Name)))
	}
	if top.Has("game") {
		c.Game = top.Choice("game", c.Game, kindNames(), "")
	}
	c.Folder = top.Text("folder", c.Folder, "")
	top.List(constraintsKey, "") // the weights' plan reads them, with their lines
	seed := top.Text("seed", strconv.FormatUint(c.Seed, 10), "")
	err := top.Err()
	if err == nil {
		c.Seed, err = parseSeed(seed)
	}
	return err
}

// parseSeed keeps all 64 bits, which a float64 would not.
func parseSeed(text string) (uint64, error) {
	const longest = 64
	plain, err := option.PlainNumber(text)
	if hex := strings.ToLower(strings.TrimSpace(text)); strings.HasPrefix(hex, "0x") {
		if seed, err := strconv.ParseUint(hex, 0, 64); err == nil {
			return seed, nil
		}
	}
	if err != nil {
		return 0, refuse("seed", "%v", err)
	}
	if len(plain) <= longest {
		if exact, ok := new(big.Rat).SetString(plain); ok && exact.IsInt() && exact.Num().IsUint64() {
			return exact.Num().Uint64(), nil
		}
	}
	return 0, refuse("seed", "%.40q is not a whole number from 0 to %d", text, uint64(math.MaxUint64))
}

// programFolder returns the absolute path of folder, which starts at base.
func programFolder(base, folder string) (string, error) {
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(base, folder)
	}
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return "", refuse("folder", "there is no folder %q", folder)
	}
	return filepath.Abs(folder)
}
