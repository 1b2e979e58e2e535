"""BattleScribe and New Recruit: rosters and catalogues."""
