package room

import "time"

// May lists what a player may do now, by the type of the message that does it. "ready" stands for
// a start that marks the player as ready. The list changes only when the room's Revision does,
// so it leaves out moving and resigning, which depend on the player's own status.
func (r *Room) May(player string, now time.Time) []string {
	may := []string{}
	if r.Seat(player) == nil {
		return may
	}
	allow := func(allowed bool, actions ...string) {
		if allowed {
			may = append(may, actions...)
		}
	}
	rules, isHost := r.Mode.Rules(), player == r.Host
	start := Event{Kind: Started, Player: player, Race: r.Race.Number + 1}
	_, _, startsItself := r.SelfStart()
	mayStart := !startsItself && !r.IsRecording() && r.Check(start, now) == nil

	allow(mayStart && r.IsStartedBy(start), "start")
	allow(mayStart && !r.IsStartedBy(start), "ready")
	allow(r.mayEnd(player) && r.isAbandoned(), "end")
	allow(isHost && rules.HostManages && r.canEndSoon(), "end_soon")
	allow(isHost && rules.HostManages && r.canStop(), "end_round")
	allow(isHost && r.canVoidRound(), "void_round")
	allow(isHost && r.Cup.isOn(), "end_cup")
	allow(isHost && rules.HostChooses && !startsItself, "settings")
	allow(isHost && rules.HostManages && !rules.OpenToMembers, "lock")
	allow(isHost && rules.HostManages, "remove", "rename")
	allow(isHost && rules.HostManages && !r.Seat(player).Presents, "hand_over")
	allow(isHost && rules.HostManages && r.hasRoomForBot(), "add_bot")
	allow(isHost && len(r.BannedNames) > 0, "readmit")
	allow(r.ShownPhase() == Finished && r.CheckMakingGroup(player) == nil, "make_group")
	allow(rules.IsShared(), "react")
	allow(rules.Aids && r.Race.Racer(player).IsPlaying(), "hint", "restart")
	return may
}
