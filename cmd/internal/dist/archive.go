package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"strings"
)

// archive builds one target, such as linux/amd64.
func (r release) archive(target string) (name string, data []byte, err error) {
	system, architecture, found := strings.Cut(target, "/")
	if !found {
		return "", nil, errors.New("a target is written OS/ARCH")
	}
	members, err := r.contents(system, architecture)
	if err != nil {
		return "", nil, err
	}
	folder := fmt.Sprintf("fates_%s_%s_%s", r.version, system, architecture)
	if system == "windows" {
		data, err = r.zip(folder, members)
		return folder + ".zip", data, err
	}
	data, err = r.tarball(folder, members)
	return folder + ".tar.gz", data, err
}

func (r release) tarball(folder string, members []member) ([]byte, error) {
	var out bytes.Buffer
	compressor := gzip.NewWriter(&out)
	archive := tar.NewWriter(compressor)
	for _, m := range members {
		header := tar.Header{Name: folder + "/" + m.name, Mode: int64(m.mode), Size: int64(len(m.data)), ModTime: r.date}
		if err := archive.WriteHeader(&header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(m.data); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), compressor.Close())
	return out.Bytes(), err
}

func (r release) zip(folder string, members []member) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, m := range members {
		header := zip.FileHeader{Name: folder + "/" + m.name, Method: zip.Deflate, Modified: r.date}
		header.SetMode(m.mode)
		file, err := archive.CreateHeader(&header)
		if err != nil {
			return nil, err
		}
		if _, err := file.Write(m.data); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}
