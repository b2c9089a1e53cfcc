package zarr

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/hypercut/hypercut/internal/source/dataset"
	"github.com/hypercut/hypercut/internal/source/dataset/codec"
)

// step is a codec as version 3 names it. Version 2 has the same settings beside its id.
type step struct {
	Name          string
	Configuration settings
}

// settings are those of all the codecs that are read.
type settings struct {
	ID            string
	Endian        string
	Order         []int
	Elementsize   int
	Dtype, Astype string
	ChunkShape    []int `json:"chunk_shape"`
	Codecs        []step
	IndexCodecs   []step `json:"index_codecs"`
	IndexLocation string `json:"index_location"`
	Separator     string
}

// UnmarshalJSON also takes a name alone.
func (s *step) UnmarshalJSON(text []byte) error {
	if json.Unmarshal(text, &s.Name) == nil {
		return nil
	}
	type plain step
	return json.Unmarshal(text, (*plain)(s))
}

var compressors = map[string]codec.Decoder{
	"blosc": codec.Blosc, "zstd": codec.Zstd, "gzip": codec.Gzip, "zlib": codec.Zlib, "bz2": codec.Bzip2, "lz4": codec.LZ4,
	"crc32c": withoutChecksum,
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func withoutChecksum(data []byte, _ int) ([]byte, error) {
	end := len(data) - 4
	if end < 0 || crc32.Checksum(data[:end], castagnoli) != binary.LittleEndian.Uint32(data[end:]) {
		return nil, errors.New("its checksum is wrong")
	}
	return data[:end], nil
}

// pipeline is how a chunk is stored.
type pipeline struct {
	// order is a [dataset.Level]'s.
	order     []int
	bigEndian bool
	// decoders are in the order in which they are undone.
	decoders []codec.Decoder
}

// maxSteps is the most codecs that a chunk may have been through.
const maxSteps = 8

func pipelineOf(steps []step, t dataset.Type, rank int) (p pipeline, err error) {
	if len(steps) > maxSteps {
		return p, fmt.Errorf("it has %d codecs, and the limit is %d", len(steps), maxSteps)
	}
	p.bigEndian = t.BigEndian
	for _, s := range steps {
		c, name := &s.Configuration, strings.TrimPrefix(s.Name, "numcodecs.")
		decode := compressors[name]
		switch {
		case decode != nil:
		case name == "bytes":
			p.bigEndian = c.Endian == "big"
		case name == "transpose":
			err = p.transpose(c.Order, rank)
		case name == "shuffle":
			decode = codec.Unshuffle(c.Elementsize)
		case name == "delta" && t.Kind != 'f' && s.Name == name && (c.Astype == "" || c.Astype == c.Dtype) && isType(c.Dtype, t):
			decode = func(data []byte, _ int) ([]byte, error) {
				codec.Accumulate(data, t.Size, 1, t.Order())
				return data, nil
			}
		default:
			err = fmt.Errorf("it uses the codec %.40q; blosc, zstd, gzip, zlib, bz2, lz4, crc32c, shuffle, transpose, "+
				"one level of shards and the delta of integers are read", s.Name)
		}
		if err != nil {
			return p, err
		}
		if decode != nil {
			p.decoders = slices.Insert(p.decoders, 0, decode)
		}
	}
	return p, nil
}

func (p *pipeline) transpose(order []int, rank int) error {
	identity := dataset.Reversed(rank)
	slices.Reverse(identity)
	if !slices.Equal(slices.Sorted(slices.Values(order)), identity) {
		return errors.New("the order of its transpose is damaged")
	}
	before := p.order
	if before == nil {
		before = identity
	}
	p.order = make([]int, rank)
	for i, axis := range order {
		p.order[i] = before[axis]
	}
	return nil
}

// mostPacked returns how large a chunk of some size may be at any step. Noise grows a little when it is packed.
func mostPacked(size int) int { return size + size/4 + 1024 }

// decode unpacks a chunk, which must then have some size.
func (p *pipeline) decode(data []byte, size int) (_ []byte, err error) {
	for i, decode := range p.decoders {
		most := mostPacked(size)
		if i == len(p.decoders)-1 {
			most = size
		}
		if data, err = decode(data, most); err != nil {
			return nil, err
		}
	}
	if len(data) != size {
		return nil, fmt.Errorf("it has %d bytes, and its shape takes %d", len(data), size)
	}
	return data, nil
}
