"""A vision transformer, with one block written out and two from the library."""

import torch
from torch import nn


class Attention(nn.Module):
    def __init__(self, dim, heads):
        super().__init__()
        self.heads, self.scale = heads, (dim // heads) ** -0.5
        self.norm, self.qkv = nn.LayerNorm(dim), nn.Linear(dim, dim * 3, bias=False)
        self.proj = nn.Linear(dim, dim) if heads > 1 else nn.Identity()

    def forward(self, x):
        B, N, C = x.shape
        qkv = self.qkv(self.norm(x)).reshape(B, N, 3, self.heads, -1).permute(2, 0, 3, 1, 4)
        q, k, v = qkv.unbind(0)
        weights = (torch.matmul(q, k.transpose(-1, -2)) * self.scale).softmax(dim=-1)
        return self.proj(torch.einsum("bhij,bhjd->bihd", weights, v).reshape(B, N, C))


class ViT(nn.Module):
    def __init__(self, image=4, patch=2, dim=8, classes=3):
        super().__init__()
        self.patches = nn.Conv2d(3, dim, kernel_size=patch, stride=patch)
        self.cls_token = nn.Parameter(torch.zeros(1, 1, dim))
        self.pos_embed = nn.Parameter(torch.randn(1, (image // patch) ** 2 + 1, dim) * 0.02)
        self.first = Attention(dim, 2)
        layer = nn.TransformerEncoderLayer(
            d_model=dim,
            nhead=2,
            dim_feedforward=12,
            dropout=0.0,
            activation="gelu",
            batch_first=True,
        )
        self.encoder = nn.TransformerEncoder(layer, num_layers=2)
        self.head = nn.Sequential(nn.LayerNorm(dim), nn.Linear(dim, classes))
        nn.init.trunc_normal_(self.cls_token, std=0.02)

    def forward(self, images):
        x = self.patches(images).flatten(2).transpose(1, 2)
        x = torch.cat((self.cls_token.expand(x.shape[0], -1, -1), x), dim=1)
        x += self.pos_embed[:, : x.size(1)]
        return self.head(self.encoder(x + self.first(x))[:, 0])


make = ViT


def train(model, data):
    images, labels = data(4, 3, 4, 4), torch.tensor([0, 2, 1, 2])
    criterion = nn.CrossEntropyLoss(label_smoothing=0.1)
    optimizer = torch.optim.Adam(model.parameters(), lr=3e-3, eps=1e-6)
    scheduler = torch.optim.lr_scheduler.OneCycleLR(optimizer, max_lr=0.01, total_steps=10)
    for _ in range(3):
        out = model(images)
        loss = criterion(out, labels)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        scheduler.step()
        yield [loss.item(), (out.argmax(dim=1) == labels).float().mean().item()]
