package main

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)([-_.].*)?$`)

// goLicenceHolder has the same licence as Go itself, whose own copy is not in every installation.
const goLicenceHolder = "golang.org/x/sys"

// licences returns the notices of every module in the target's binary. It fails if a module has none.
func (t target) licences(ctx context.Context) ([]byte, error) {
	const format = "{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Version}}\t{{.Dir}}\t{{$.Dir}}{{end}}{{end}}"
	packages, err := t.goTool(ctx, "list", "-deps", "-f", format, program)
	if err != nil {
		return nil, err
	}
	titles := map[string]string{}
	for line := range strings.Lines(string(packages)) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		module, root := fields[0]+" "+fields[1], fields[2]
		if fields[0] == goLicenceHolder {
			module += ", and Go's runtime and standard library"
		}
		found, err := licenceFiles(root, fields[3])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", module, err)
		}
		for _, name := range found {
			titles[name] = module + ": " + filepath.ToSlash(name[len(root)+1:])
		}
	}
	text := []byte("acesup includes the software and the font below, under these terms.\n")
	for _, name := range slices.Sorted(maps.Keys(titles)) {
		content, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		text = fmt.Appendf(text, "\n%[1]s\n%[2]s\n%[1]s\n\n%[3]s", strings.Repeat("=", 78), titles[name], content)
	}
	return text, nil
}

// licenceFiles looks from a package's folder up to its module's, since copied code keeps its own notice beside it.
func licenceFiles(root, folder string) (found []string, err error) {
	for ; len(folder) >= len(root); folder = filepath.Dir(folder) {
		entries, err := os.ReadDir(folder)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if !entry.IsDir() && licenceName.MatchString(entry.Name()) && filepath.Ext(entry.Name()) != ".go" {
				found = append(found, filepath.Join(folder, entry.Name()))
			}
		}
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("%s holds no licence", root)
	}
	return found, nil
}
