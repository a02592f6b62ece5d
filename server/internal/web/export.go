package web

import (
	"cmp"
	"math"
	"net/http"
)

// exportFile is all that the site holds of one player, by the names of its sections.
type exportFile map[string]any

func (h account) export(c *call) error {
	file := exportFile{"format": 1, "profile": c.visitor}
	// The games come first, since reading them brings the player's other lists up to date.
	for _, add := range []func(*call, exportFile) error{
		h.exportGames,
		h.exportCups,
		exportGroups,
		h.exportPuzzles,
		exportAccess,
	} {
		if err := add(c, file); err != nil {
			return err
		}
	}
	c.w.Header().Set("Content-Disposition", `attachment; filename="acesup.json"`)
	return c.answer(http.StatusOK, file, nil)
}

func (h account) exportGames(c *call, file exportFile) error {
	history, err := h.archive.WholeHistory(c.ctx, c.visitor.ID)
	if err != nil {
		return err
	}
	reports, err := h.archive.Reports(c.ctx, history)
	file["games"] = reports
	h.progress.exportTo(c, file, history)
	if len(reports) < len(history) {
		file["damaged_games"] = len(history) - len(reports)
	}
	return err
}

func (h account) exportCups(c *call, file exportFile) (err error) {
	file["cups"], err = reportCups(c, h.archive, math.MaxInt32)
	return err
}

func (h account) exportPuzzles(c *call, file exportFile) (err error) {
	file["puzzles"], err = h.puzzles.Of(c.ctx, c.visitor.ID)
	return err
}

// exportAccess describes the ways to sign in, and holds none of their secrets.
func exportAccess(c *call, file exportFile) error {
	devices, devicesErr := c.players.Devices(c.ctx, c.visitor.ID)
	passkeys, passkeysErr := c.players.Passkeys(c.ctx, c.visitor.ID)
	code, err := c.players.RecoveryCode(c.ctx, c.visitor.ID)
	file["devices"], file["passkeys"] = devices, passkeys
	if code.Version != 0 {
		file["recovery_code"] = code
	}
	return cmp.Or(devicesErr, passkeysErr, err)
}

// exportGroups leaves out their results, which are among the games.
func exportGroups(c *call, file exportFile) error {
	own, err := c.groups.Of(c.ctx, c.visitor.ID)
	exported := []map[string]any{}
	for _, group := range own {
		latest := group.Calendar.Latest()
		exported = append(exported, map[string]any{
			"code": group.Link(), "name": group.Name, "level": latest.Level, "time_zone": latest.Zone,
			"owner": group.Owner, "joined": group.Member(c.visitor.ID).Joined,
		})
	}
	file["groups"] = exported
	return err
}
