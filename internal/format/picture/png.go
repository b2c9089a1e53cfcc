package picture

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"io/fs"
	"os"
)

const (
	signature = "\x89PNG\r\n\x1a\n"
	// headerEnd is where the IHDR chunk ends, which must come first.
	headerEnd = len(signature) + 25
	keyword   = "hypercut\x00"
	maxText   = 16 << 20
)

// Encode writes a picture as a PNG, with the recipe in an iTXt chunk.
func (r *Recipe) Encode(w io.Writer, img image.Image) error {
	var file bytes.Buffer
	text, err := r.encode()
	if err == nil {
		err = png.Encode(&file, img)
	}
	if err != nil {
		return err
	}
	// Not compressed, and in no language.
	body := append([]byte("iTXt"+keyword+"\x00\x00\x00\x00"), text...)
	chunk := binary.BigEndian.AppendUint32(file.Next(headerEnd)[:headerEnd:headerEnd], uint32(len(body)-4))
	if _, err := w.Write(binary.BigEndian.AppendUint32(append(chunk, body...), crc32.ChecksumIEEE(body))); err != nil {
		return err
	}
	_, err = file.WriteTo(w)
	return err
}

// Read returns the recipe of a PNG.
func Read(path string) (r *Recipe, err error) {
	f, err := os.Open(path)
	if err == nil {
		defer func() { _ = f.Close() }()
		r, err = find(bufio.NewReader(f))
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	} else if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the file is truncated")
	}
	if err != nil {
		return nil, fmt.Errorf("cannot take the settings from %q: %w", path, err)
	}
	return r, nil
}

func find(file *bufio.Reader) (*Recipe, error) {
	var head [8]byte
	if _, err := io.ReadFull(file, head[:]); err != nil {
		return nil, err
	}
	if string(head[:]) != signature {
		return nil, errors.New("it is not a PNG")
	}
	for {
		if _, err := io.ReadFull(file, head[:]); err != nil {
			return nil, err
		}
		size, kind := int(binary.BigEndian.Uint32(head[:])), string(head[4:])
		if kind == "IEND" {
			return nil, errors.New("it holds none: hypercut did not make it, or an editor has stripped them")
		}
		// A tool that optimises the file may store the same text in any of the three kinds of chunk.
		start, _ := file.Peek(len(keyword))
		if kind[2:] != "Xt" || string(start) != keyword || size > maxText || size < len(keyword)+4 {
			if _, err := file.Discard(size + 4); err != nil {
				return nil, err
			}
			continue
		}
		data := make([]byte, size+4)
		if _, err := io.ReadFull(file, data); err != nil {
			return nil, err
		}
		if crc32.Update(crc32.ChecksumIEEE(head[4:]), crc32.IEEETable, data[:size]) != binary.BigEndian.Uint32(data[size:]) {
			return nil, errors.New("its settings are damaged")
		}
		return decode(textOf(kind, data[len(keyword):size]))
	}
}

// textOf returns a chunk's text, given what follows its keyword. What is damaged comes out as no JSON.
func textOf(kind string, data []byte) []byte {
	compressed := kind == "zTXt" || kind == "iTXt" && data[0] == 1
	switch kind {
	case "zTXt":
		data = data[1:]
	case "iTXt":
		fields := bytes.SplitN(data[2:], []byte{0}, 3)
		data = fields[len(fields)-1]
	}
	if r, err := zlib.NewReader(bytes.NewReader(data)); compressed && err == nil {
		data, _ = io.ReadAll(io.LimitReader(r, maxText))
	}
	return data
}
