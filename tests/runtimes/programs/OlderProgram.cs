// A program that knows only what release 1.0 had.
using System;
using Atlaspack;

var sprite = new Sprite(Atlas.Load(args[0]), "ogre", "smash", "left");
sprite.Update(100);
Console.Write(FormattableString.Invariant($"{sprite.Frame.Name} {sprite.DrawPosition().X}"));
