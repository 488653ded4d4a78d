"""Long proofs for those who study the game: solutions, rankings, certificates and audits."""
