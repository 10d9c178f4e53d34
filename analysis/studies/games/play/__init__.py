"""What happens in N games?"""
