package views

import "fmt"

// BackupNotice tells a player who deletes their data how long a copy remains. It is empty if the site makes no backups.
func (p Page) BackupNotice() string {
	if p.BackupDays == 0 {
		return ""
	}
	return fmt.Sprintf("Your name and games can remain in the site’s backups for up to %d days. Only its owner can read those.", p.BackupDays)
}
