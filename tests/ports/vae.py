"""A convolutional variational autoencoder."""

import torch
from torch import nn, optim
from torch.nn import functional as F


class VAE(nn.Module):
    def __init__(self, latent=2):
        super().__init__()
        self.encoder = nn.Sequential(
            nn.Conv2d(1, 2, 4, stride=2, padding=1),
            nn.LeakyReLU(0.2, inplace=True),
            nn.Conv2d(2, 4, 3, stride=2, padding=1),
            nn.GroupNorm(2, 4),
            nn.ELU(),
            nn.Flatten(),
            nn.Linear(16, 2 * latent),
        )
        self.decoder = nn.Sequential(
            nn.Linear(latent, 16),
            nn.Unflatten(1, (4, 2, 2)),
            nn.ConvTranspose2d(4, 2, kernel_size=3, stride=2, padding=1, output_padding=1),
            nn.ReLU(True),
            nn.Upsample(scale_factor=2, mode="bilinear", align_corners=False),
            nn.Conv2d(2, 1, 3, padding=1),
            nn.Sigmoid(),
        )

    def forward(self, x):
        mu, logvar = torch.chunk(self.encoder(x), 2, dim=1)
        std = torch.exp(0.5 * logvar)
        return self.decoder(mu + torch.randn_like(std) * std), mu, logvar


make = VAE


def train(model, data):
    x = torch.sigmoid(data(3, 1, 8, 8))
    optimizer = optim.Adam(model.parameters(), lr=1e-2)
    scheduler = optim.lr_scheduler.ReduceLROnPlateau(optimizer, "max", patience=0)
    for _ in range(3):
        optimizer.zero_grad()
        made, mu, logvar = model(x)
        error = F.binary_cross_entropy(made.view(-1, 64), x.view(-1, 64), reduction="sum")
        loss = error - 0.5 * torch.sum(1 + logvar - mu.pow(2) - logvar.exp())
        loss.backward()
        optimizer.step()
        scheduler.step(loss.item())
        yield [loss.item() / len(x), optimizer.param_groups[0]["lr"]]
