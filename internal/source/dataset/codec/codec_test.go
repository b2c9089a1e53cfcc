package codec

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var decoders = map[string]Decoder{
	"blosc": Blosc, "blosclz": bloscLZ, "lzf": LZF, "lz4": LZ4, "lzw": LZW, "packbits": PackBits, "zstd": Zstd,
}

// samples were packed by imagecodecs from what plain returns.
func samples(t testing.TB) map[string][]byte {
	all := map[string][]byte{}
	paths, _ := filepath.Glob("testdata/*.packed")
	for _, path := range paths {
		all[filepath.Base(path)], _ = os.ReadFile(path)
	}
	if len(all) < 8 {
		t.Fatal("the samples are missing")
	}
	return all
}

func plain() (data []byte) {
	for i := range uint32(1024) {
		data = binary.LittleEndian.AppendUint32(data, i/8*(i/8)%251)
	}
	return data
}

func TestEachSampleUnpacksWholeAndIntoNoLessRoom(t *testing.T) {
	want := plain()
	for name, packed := range samples(t) {
		decode := decoders[name[:strings.IndexAny(name, "-.")]]
		if got, err := decode(packed, len(want)); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s gives %d bytes: %v", name, len(got), err)
		}
		if got, _ := decode(packed, len(want)-1); len(got) >= len(want) {
			t.Errorf("%s passes its limit", name)
		}
		if got, err := decode(packed[:len(packed)/2], len(want)); err == nil && len(got) == len(want) {
			t.Errorf("half of %s passes for all of it", name)
		}
	}
}

func FuzzDecoders(f *testing.F) {
	for _, packed := range samples(f) {
		f.Add(packed)
	}
	f.Fuzz(func(t *testing.T, packed []byte) {
		const most = 4096
		for name, decode := range decoders {
			if got, _ := decode(packed, most); len(got) > most {
				t.Errorf("%s gives %d bytes", name, len(got))
			}
		}
	})
}
