"""The records and enums that the rules, the cards and the policy share."""
