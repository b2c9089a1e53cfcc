package zarr

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"sync"

	"github.com/hypercut/hypercut/internal/source/dataset"
)

// shards are values that each hold a box of chunks, with an index of where those are.
type shards struct {
	// sides are how many chunks a shard has along each axis, and count how many in all.
	sides []int
	count int
	index pipeline
	// indexPart is where a shard has its index.
	indexPart part

	mutex   sync.Mutex
	indices map[string]func() ([]byte, error)
}

// The limits of shards: the chunks in one, and the bytes of the indices that are kept.
const maxInShard, maxKeptIndices = 1 << 20, 32 << 20

// An index has an offset and a length for each chunk.
var indexType = dataset.Type{Kind: 'u', Size: 8}

func newShards(shape []int, c *settings) (*shards, error) {
	s := &shards{count: 1, indices: map[string]func() ([]byte, error){}}
	errShape := errors.New("its shards are not made of whole chunks")
	if len(shape) != len(c.ChunkShape) {
		return nil, errShape
	}
	for axis, side := range c.ChunkShape {
		if side < 1 || shape[axis] < 1 || shape[axis]%side != 0 {
			return nil, errShape
		}
		s.sides = append(s.sides, shape[axis]/side)
		if s.count *= min(s.sides[axis], maxInShard+1); s.count > maxInShard {
			return nil, fmt.Errorf("a shard of it has over %d chunks, which is the limit", maxInShard)
		}
	}
	s.indexPart = part{start: -1, length: 16 * int64(s.count)}
	if c.IndexLocation == "start" {
		s.indexPart.start = 0
	}
	for _, codec := range c.IndexCodecs {
		if codec.Name == "crc32c" {
			s.indexPart.length += 4
		} else if codec.Name != "bytes" {
			return nil, fmt.Errorf("its shards' indices use the codec %.40q, and only bytes and crc32c are read", codec.Name)
		}
	}
	var err error
	s.index, err = pipelineOf(c.IndexCodecs, indexType, 0)
	return s, err
}

// get returns a packed chunk of an array, and the key of its shard.
func (s *shards) get(ctx context.Context, a *array, place []int) (key string, data []byte, err error) {
	shard, number := make([]int, len(place)), 0
	for axis, side := range s.sides {
		shard[axis] = place[axis] / side
		number = number*side + place[axis]%side
	}
	key = a.keyOf(shard)
	index, err := s.indexOf(ctx, a.store, key)
	if err != nil {
		return key, nil, err
	}
	order := dataset.Type{BigEndian: s.index.bigEndian}.Order()
	start, length := order.Uint64(index[16*number:]), order.Uint64(index[16*number+8:])
	switch {
	case start == math.MaxUint64 && length == math.MaxUint64:
		return key, nil, fs.ErrNotExist
	case start > math.MaxInt64/2 || length == 0 || length > uint64(mostPacked(a.chunkBytes)):
		return key, nil, errors.New("its index is damaged")
	}
	data, err = a.store.get(ctx, key, part{start: int64(start), length: int64(length)})
	return key, data, err
}

// indexOf reads a shard's once, however many ask for it.
func (s *shards) indexOf(ctx context.Context, store Store, key string) ([]byte, error) {
	s.mutex.Lock()
	if len(s.indices)*(16*s.count+256) > maxKeptIndices {
		clear(s.indices)
	}
	if s.indices[key] == nil {
		s.indices[key] = sync.OnceValues(func() ([]byte, error) {
			packed, err := store.get(ctx, key, s.indexPart)
			if err != nil {
				return nil, err
			}
			return s.index.decode(packed, 16*s.count)
		})
	}
	read := s.indices[key]
	s.mutex.Unlock()
	return read()
}
