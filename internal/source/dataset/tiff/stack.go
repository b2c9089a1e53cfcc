package tiff

import (
	"cmp"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/hypercut/hypercut/internal/source/dataset"
)

// stack says what a file's pages are: the array that they fill in C's order, with the axes of a page left out.
type stack struct {
	shape []int
	axes  []dataset.Axis
	// x and y are a page's axes.
	x, y dataset.Axis
	// pages, unless it is nil, has the number of the page at each place in the array, or -1 for none.
	pages []int
	// images is how many OME-XML describes.
	images int
	notes  []string
}

func (s *stack) add(count int, axis dataset.Axis) {
	if count != 1 {
		s.shape, s.axes = append(s.shape, count), append(s.axes, axis)
	}
}

// count returns how many pages it takes. It is past the limit if a side is damaged.
func (s *stack) count() int {
	count := 1.0
	for _, side := range s.shape {
		if count *= float64(side); side < 1 {
			return maxPages + 1
		}
	}
	return int(min(count, maxPages+1))
}

// stackOf reads the description of a file's first page, given how many there are. OME-XML may describe several images.
func stackOf(first *directory, f *form, pages, image int) (s *stack, err error) {
	text := strings.TrimSpace(first.text(description))
	s = &stack{x: dataset.Axis{Role: dataset.X}, y: dataset.Axis{Role: dataset.Y}}
	switch {
	case strings.HasPrefix(text, "ImageJ="):
		s.readImageJ(text, first, pages)
	case strings.HasPrefix(text, "<") && strings.Contains(text, "OME"):
		err = s.readOME(text, f, image)
	case !s.readShaped(text, f) || s.count() == 1:
		s.add(pages, dataset.Axis{Role: dataset.Z})
	case s.count() < pages:
		s.notes = append(s.notes, fmt.Sprintf("it has %d pages, and the first array, of %d, is shown", pages, s.count()))
	}
	if err == nil && image >= max(s.images, 1) {
		err = fmt.Errorf("it has no image %d; --array can be 0 to %d", image, max(s.images, 1)-1)
	}
	if err == nil && s.count() > maxPages {
		err = fmt.Errorf("its description claims %v pages, and the limit is %d in all", s.shape, maxPages)
	}
	return s, err
}

// readImageJ reads lines of a name and a value. Its pages go through the channels first, then the slices, then the frames.
func (s *stack) readImageJ(text string, first *directory, pages int) {
	fields := map[string]string{}
	for line := range strings.Lines(text) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		fields[name] = strings.ReplaceAll(value, `\u00B5`, "µ")
	}
	number := func(name string, otherwise float64) float64 {
		if v, err := strconv.ParseFloat(fields[name], 64); err == nil && v > 0 && v < 1e12 {
			return v
		}
		return otherwise
	}
	depth := dataset.Axis{Role: dataset.Z, Unit: cmp.Or(fields["zunit"], fields["unit"])}
	if fields["unit"] != "" || fields["spacing"] != "" {
		depth.Step = number("spacing", 1)
		s.x.Step, s.x.Unit = first.pixelSize(xResolution), fields["unit"]
		s.y.Step, s.y.Unit = first.pixelSize(yResolution), cmp.Or(fields["yunit"], fields["unit"])
	}
	s.add(int(number("frames", 1)), dataset.Axis{Role: dataset.Time, Step: number("finterval", 0), Unit: cmp.Or(fields["tunit"], "s")})
	s.add(int(number("slices", 1)), depth)
	s.add(int(number("channels", 1)), dataset.Axis{Role: dataset.Channel})
	if s.shape == nil {
		s.add(int(number("images", float64(pages))), depth)
	}
}

// omePixels is the part of OME-XML that says what an image's pages are.
type omePixels struct {
	DimensionOrder                                          string  `xml:",attr"`
	SizeZ, SizeC, SizeT                                     int     `xml:",attr"`
	PhysicalSizeX, PhysicalSizeY, PhysicalSizeZ             float64 `xml:",attr"`
	PhysicalSizeXUnit, PhysicalSizeYUnit, PhysicalSizeZUnit string  `xml:",attr"`
	TimeIncrement                                           float64 `xml:",attr"`
	TimeIncrementUnit                                       string  `xml:",attr"`
	TiffData                                                []struct {
		IFD, PlaneCount        *int `xml:",attr"`
		FirstZ, FirstC, FirstT int  `xml:",attr"`
		UUID                   struct {
			FileName string `xml:",attr"`
		}
	}
}

func (s *stack) readOME(text string, f *form, number int) error {
	var document struct {
		Images []omePixels `xml:"Image>Pixels"`
	}
	decoder := xml.NewDecoder(strings.NewReader(text))
	// TIFF's text is ASCII or UTF-8, whatever the XML claims.
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	if err := decoder.Decode(&document); err != nil {
		return fmt.Errorf("its OME-XML is damaged (%.100s)", err.Error())
	}
	if len(document.Images) == 0 {
		return errors.New("its OME-XML is in another file; save it as one OME-TIFF")
	}
	s.images = len(document.Images)
	if s.images > 1 && number == 0 {
		s.notes = append(s.notes, fmt.Sprintf("it holds %d images, and the first is shown; --array 1 is the next", s.images))
	}
	image := &document.Images[min(number, s.images-1)]
	s.x.Step, s.x.Unit = image.PhysicalSizeX, cmp.Or(image.PhysicalSizeXUnit, "µm")
	s.y.Step, s.y.Unit = image.PhysicalSizeY, cmp.Or(image.PhysicalSizeYUnit, "µm")
	letters := []byte(strings.TrimPrefix(image.DimensionOrder, "XY"))
	if string(slices.Sorted(slices.Values(letters))) != "CTZ" {
		return fmt.Errorf("its OME-XML has the order %.20q", image.DimensionOrder)
	}
	// A channel of the XML is a sample, so the colours of a pixel are several.
	sizes := map[byte]int{'Z': image.SizeZ, 'T': image.SizeT, 'C': max(image.SizeC/f.samples, 1)}
	axes := map[byte]dataset.Axis{
		'Z': {Role: dataset.Z, Step: image.PhysicalSizeZ, Unit: cmp.Or(image.PhysicalSizeZUnit, "µm")},
		'T': {Role: dataset.Time, Step: image.TimeIncrement, Unit: cmp.Or(image.TimeIncrementUnit, "s")},
		'C': {Role: dataset.Channel},
	}
	slices.Reverse(letters)
	for _, letter := range letters {
		s.add(sizes[letter], axes[letter])
	}
	if len(image.TiffData) == 0 || s.count() > maxPages {
		return nil
	}
	return s.placePages(image, letters, sizes)
}

// placePages reads which page is where, given the letters of the axes from the slowest.
func (s *stack) placePages(image *omePixels, letters []byte, sizes map[byte]int) error {
	s.pages = slices.Repeat([]int{-1}, s.count())
	left := 2 * len(s.pages)
	for _, data := range image.TiffData {
		if data.UUID.FileName != image.TiffData[0].UUID.FileName {
			return errors.New("its planes are in several files; save them as one OME-TIFF or as OME-Zarr")
		}
		place, page, count := 0, 0, len(s.pages)
		for _, letter := range letters {
			first := map[byte]int{'Z': data.FirstZ, 'T': data.FirstT, 'C': data.FirstC}[letter]
			if first < 0 || first >= sizes[letter] {
				return errors.New("its OME-XML places a page outside the image")
			}
			place = place*sizes[letter] + first
		}
		if data.IFD != nil {
			page, count = *data.IFD, 1
		}
		if data.PlaneCount != nil {
			count = *data.PlaneCount
		}
		count = min(max(count, 0), len(s.pages)-place)
		if left -= count; left < 0 || page < 0 || page > maxPages {
			return errors.New("its OME-XML's list of pages is damaged")
		}
		for i := range count {
			s.pages[place+i] = page + i
		}
	}
	return nil
}

// readShaped reads the JSON in which tifffile keeps an array's shape, and reports false if the text is not that.
func (s *stack) readShaped(text string, f *form) bool {
	var shaped struct {
		Shape []int
		Axes  string
	}
	if json.Unmarshal([]byte(text), &shaped) != nil {
		return false
	}
	rank, size := len(shaped.Shape), 1.0
	pageSize := float64(f.width) * float64(f.height) * float64(f.samples)
	for ; rank > 0 && size < pageSize; rank-- {
		size *= float64(shaped.Shape[rank-1])
	}
	if size != pageSize {
		return false
	}
	s.shape, s.axes = shaped.Shape[:rank], make([]dataset.Axis, rank)
	if len(shaped.Axes) == len(shaped.Shape) {
		for i := range s.axes {
			s.axes[i].Name(shaped.Axes[i : i+1])
		}
	}
	return true
}
