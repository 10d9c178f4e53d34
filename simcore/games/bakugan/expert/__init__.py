"""What a learned player of Bakugan is told. No card is named."""
