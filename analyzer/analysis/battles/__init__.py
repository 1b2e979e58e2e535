"""Drawing armies, fighting their battles, and counting who won."""
