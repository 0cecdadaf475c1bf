//go:build unix

package copies

import (
	"cmp"
	"testing"
)

func TestOnlyPathsIntoTheFolderAreRedirected(t *testing.T) {
	finder := newPathFinder("/my/bot")
	for text, want := range map[string]string{
		"/my/bot":                          "/copy",
		"-I/my/bot/inc --in=/my/bot":       "-I/copy/inc --in=/copy",
		"PATH=/my/bot:/my/bot/bin:/bin":    "PATH=/copy:/copy/bin:/bin",
		"#!/my/bot/run\ncd '/my/bot';":     "#!/copy/run\ncd '/copy';",
		"[/my/bot] file:///my/bot/a":       "[/copy] file:///copy/a",
		"/my/bots /my/bot.old /my/bot-2":   "",
		"/my/botö /my/bot/../lib":          "",
		"/old/my/bot ./my/bot a-b/my/bot":  "",
		"$(ROOT)/my/bot ${ROOT}/my/bot/in": "",
	} {
		if got := finder.redirect(text, "/copy"); got != cmp.Or(want, text) {
			t.Errorf("%q became %q", text, got)
		}
	}
}
