"""What a learned player of BionicleCards is told. No card is named."""
