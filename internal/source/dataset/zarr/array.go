package zarr

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/hypercut/hypercut/internal/source/dataset"
)

// array reads the chunks of one.
type array struct {
	store   Store
	path    string
	element dataset.Type
	fill    []byte
	level   dataset.Level
	pipeline
	chunkBytes int
	// A chunk's key is the prefix, and then its place with the separator between the numbers.
	prefix, separator string
	// shards is nil unless a key holds several chunks.
	shards *shards
}

func newArray(store Store, n *node) (a *array, err error) {
	a = &array{store: store, path: n.path, level: dataset.Level{Shape: n.Shape}}
	var steps []step
	if n.Format == 2 {
		steps, err = a.readVersion2(n)
	} else {
		steps, err = a.readVersion3(n)
	}
	if err != nil {
		return nil, err
	}
	if a.pipeline, err = pipelineOf(steps, a.element, len(n.Shape)); err != nil {
		return nil, err
	}
	a.element.BigEndian = a.bigEndian
	a.level.Order, a.level.Read = a.order, a.read
	if a.chunkBytes, err = a.level.ChunkBytes(a.element); err != nil {
		return nil, err
	}
	if a.fill, err = fillOf(n.Fill, a.element); err != nil {
		return nil, err
	}
	return a, nil
}

// typeOf reads one as NumPy writes it, such as "<f4".
func typeOf(name string) (t dataset.Type) {
	if len(name) == 3 {
		t = dataset.Type{Kind: name[1], Size: int(name[2] - '0'), BigEndian: name[0] == '>'}
	}
	return t
}

func isType(name string, t dataset.Type) bool { return typeOf(name) == t }

func unknownType(name json.RawMessage) error {
	return fmt.Errorf("its type is %.40s; %s", bytes.Join(bytes.Fields(name), nil), dataset.KnownTypes)
}

func (a *array) readVersion2(n *node) (steps []step, _ error) {
	var name string
	_ = json.Unmarshal(n.Dtype, &name)
	if a.element = typeOf(name); !a.element.IsKnown() {
		return nil, unknownType(n.Dtype)
	}
	a.level.Chunk, a.separator = n.Chunks, cmp.Or(n.Separator, ".")
	if n.Order == "F" {
		steps = append(steps, step{"transpose", settings{Order: dataset.Reversed(len(n.Shape))}})
	}
	for _, s := range append(n.Filters, n.Compressor) {
		if s.ID != "" {
			steps = append(steps, step{s.ID, s})
		}
	}
	return steps, nil
}

var version3Types = map[string]string{
	"bool": "|b1", "int8": "|i1", "int16": "<i2", "int32": "<i4", "int64": "<i8", "uint8": "|u1", "uint16": "<u2", "uint32": "<u4",
	"uint64": "<u8", "float16": "<f2", "float32": "<f4", "float64": "<f8",
}

func (a *array) readVersion3(n *node) ([]step, error) {
	var name string
	_ = json.Unmarshal(n.DataType, &name)
	if a.element = typeOf(version3Types[name]); !a.element.IsKnown() {
		return nil, unknownType(n.DataType)
	}
	if n.Grid.Name != "regular" || len(n.Transformers) > 0 {
		return nil, fmt.Errorf("its grid of chunks is %.40q, or its storage is transformed; only a plain, regular one is read", n.Grid.Name)
	}
	a.level.Chunk = n.Grid.Configuration.ChunkShape
	a.separator = cmp.Or(n.Keys.Configuration.Separator, ".")
	if n.Keys.Name != "v2" {
		a.separator = cmp.Or(n.Keys.Configuration.Separator, "/")
		a.prefix = "c" + a.separator
	}
	if len(n.Codecs) != 1 || n.Codecs[0].Name != "sharding_indexed" {
		return n.Codecs, nil
	}
	sharding := &n.Codecs[0].Configuration
	var err error
	a.shards, err = newShards(a.level.Chunk, sharding)
	a.level.Chunk = sharding.ChunkShape
	return sharding.Codecs, err
}

// fillOf returns the bytes of a fill value.
func fillOf(text json.RawMessage, t dataset.Type) ([]byte, error) {
	word := strings.Trim(string(text), `"`)
	var bits uint64
	var err error
	switch {
	case word == "" || word == "null" || word == "false":
	case word == "true":
		bits = 1
	case strings.HasPrefix(word, "0x"):
		var digits []byte
		digits, err = hex.DecodeString(word[2:])
		for _, b := range digits {
			bits = bits<<8 | uint64(b)
		}
	case t.Kind == 'f':
		var v float64
		v, err = strconv.ParseFloat(word, 64)
		bits = floatBits(v, t.Size)
	case strings.HasPrefix(word, "-"):
		var v int64
		v, err = strconv.ParseInt(strings.TrimSuffix(word, ".0"), 10, 64)
		bits = uint64(v)
	default:
		bits, err = strconv.ParseUint(strings.TrimSuffix(word, ".0"), 10, 64)
	}
	if err != nil {
		return nil, fmt.Errorf("its fill value %.40q is not one of its type", word)
	}
	fill := binary.LittleEndian.AppendUint64(nil, bits)[:t.Size]
	if t.BigEndian {
		slices.Reverse(fill)
	}
	return fill, nil
}

// floatBits returns those of a float of some size. One of 16 bits is taken to hold the value exactly.
func floatBits(v float64, size int) uint64 {
	sign, magnitude := math.Float64bits(v)>>63<<15, math.Abs(v)
	switch {
	case size == 8:
		return math.Float64bits(v)
	case size == 4:
		return uint64(math.Float32bits(float32(v)))
	case math.IsNaN(v):
		return 0x7e00
	case magnitude > 65504:
		return sign | 0x7c00
	case magnitude < 0x1p-14:
		return sign | uint64(math.Round(magnitude*0x1p24))
	}
	fraction, exponent := math.Frexp(magnitude)
	return sign | (uint64(exponent+13)<<10 + uint64(math.Round(fraction*2048)))
}

func (a *array) keyOf(place []int) string {
	numbers := make([]string, len(place))
	for i, n := range place {
		numbers[i] = strconv.Itoa(n)
	}
	return path.Join(a.path, a.prefix+strings.Join(numbers, a.separator))
}

func (a *array) read(ctx context.Context, place []int) (data []byte, err error) {
	key := a.keyOf(place)
	if a.shards != nil {
		key, data, err = a.shards.get(ctx, a, place)
	} else {
		data, err = a.store.get(ctx, key, whole(mostPacked(a.chunkBytes)))
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err == nil {
		data, err = a.decode(data, a.chunkBytes)
	}
	if err != nil {
		return nil, fmt.Errorf("the chunk %.100q: %w", key, err)
	}
	return data, nil
}
