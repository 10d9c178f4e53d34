"""BionicleCards. Comments such as K5.3 cite the numbered rules of docs/bionicle.md."""
