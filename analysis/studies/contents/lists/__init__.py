"""Which squads or decks are shipped?"""
