"""The update of a duelling, double DQN, with a target network that follows slowly."""

import copy

import torch
import torch.nn as nn
import torch.nn.functional as F
import torch.optim as optim

GAMMA, TAU = 0.99, 0.05


class DQN(nn.Module):
    def __init__(self, observations=4, actions=3):
        super().__init__()
        self.hidden = nn.Linear(observations, 8)
        self.value, self.advantage = nn.Linear(8, 1), nn.Linear(8, actions)
        nn.init.xavier_uniform_(self.hidden.weight, gain=nn.init.calculate_gain("relu"))

    def forward(self, x):
        x = F.relu(self.hidden(x))
        advantage = self.advantage(x)
        return self.value(x) + advantage - advantage.mean(dim=1, keepdim=True)


make = DQN


def train(policy, data):
    target = copy.deepcopy(policy).requires_grad_(False)
    optimizer = optim.AdamW(policy.parameters(), lr=1e-2, amsgrad=True, eps=1e-6)
    states, next_states, rewards = data(5, 4), data(5, 4), data(5)
    actions = torch.cat([torch.tensor([[i % 3]]) for i in range(5)])
    done = torch.tensor([False, True, False, False, True])
    for _ in range(3):
        q = policy(states).gather(1, actions)
        with torch.no_grad():
            best = policy(next_states).max(1).indices.view(-1, 1)
            future = target(next_states).gather(1, best).squeeze(1)
        expected = rewards + GAMMA * future * (1 - done.float())
        loss = nn.SmoothL1Loss()(q, expected.unsqueeze(1))
        loss = loss + F.mse_loss(q.squeeze(), target(next_states).max(1)[0].detach() * ~done)
        optimizer.zero_grad()
        loss.backward()
        for p in policy.parameters():
            p.grad = p.grad.clamp(-1, 1)
        optimizer.step()
        mixed = target.state_dict()
        for name, weight in policy.state_dict().items():
            mixed[name] = weight * TAU + mixed[name] * (1 - TAU)
        target.load_state_dict(mixed)
        yield [loss.item(), policy(states[:1]).argmax().item()]
