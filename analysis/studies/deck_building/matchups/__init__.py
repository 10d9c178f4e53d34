"""Which of these lists beats which?"""
