"""What `pro` notes about each player, and believes of them."""
