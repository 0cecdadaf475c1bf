package settings

import (
	"github.com/spf13/viper"

	"github.com/heurtune/heurtune/configs/document"
)

// fileDecoder is viper's registry of decoders, and its decoder of one file.
type fileDecoder struct {
	format document.Format
	// weights stay out of viper, which can replace a list but not amend it.
	weights []Entry
}

// Decoder implements [viper.DecoderRegistry].
func (d *fileDecoder) Decoder(format string) (viper.Decoder, error) {
	d.format = document.Format(format)
	return d, nil
}

// Decode implements [viper.Decoder].
func (d *fileDecoder) Decode(text []byte, into map[string]any) error {
	root, err := parse(d.format, string(text), "")
	if err != nil {
		return err
	}
	if root.Kind != document.Map && root.Kind != document.Empty {
		return Errorf(root.Line, "", "not a config: that is keys with values, such as \"game: 2048\"")
	}
	found, err := flatten(root.Children)
	if err != nil {
		return err
	}
	for _, setting := range found.settings {
		section, last := split(setting.Key)
		if section == "" {
			into[last] = setting
			continue
		}
		if into[section] == nil {
			into[section] = map[string]any{}
		}
		into[section].(map[string]any)[last] = setting
	}
	d.weights = found.weights
	return nil
}
