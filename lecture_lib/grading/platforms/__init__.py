"""What course platforms hand out and take back: file names, rosters and sheets."""
