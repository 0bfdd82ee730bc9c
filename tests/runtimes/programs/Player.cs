// Answers the commands of playback.toml with the C# runtime.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using Atlaspack;
using static System.FormattableString;

// A decimal comma, as in much of the world, must not change how an atlas is read.
var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
culture.NumberFormat.NumberDecimalSeparator = ",";
culture.NumberFormat.NumberGroupSeparator = ".";
CultureInfo.CurrentCulture = culture;
Console.InputEncoding = Console.OutputEncoding = new UTF8Encoding(false);

Atlas atlas = null;
Sprite sprite = null, kept = null;
string then = null, trigger = null, reaction = null;
List<string> ended = new(), heard = new();

while (Console.ReadLine() is string line)
{
    string[] words = line.Split('\t');
    try { Console.WriteLine(Answer(words[0], words[1..])); }
    catch (KeyNotFoundException) { Console.WriteLine("none"); }
    catch (Exception error) when (error is AtlasFormatException or IOException or InvalidOperationException)
    {
        Console.WriteLine("error: " + error.Message);
    }
}

string Answer(string command, string[] a)
{
    switch (command)
    {
        case "load": return Summary(atlas = Atlas.Load(a[0]));
        case "parse": return Summary(atlas = Atlas.Parse(Encoding.UTF8.GetString(File.ReadAllBytes(a[0]))));
        case "page": return DescribePage(atlas.Pages[(int)Number(a[0])]);
        case "textures":
            Page page = atlas.Pages[(int)Number(a[0])];
            return DescribeTextures(a.Length > 1 ? page.CompanionTextures[a[1]] : page.Textures);
        case "pieces": return DescribePieces(atlas.FindFrame(a[0]));
        case "mesh": return DescribeMesh(atlas.FindFrame(a[0]).Mesh);
        case "seamless": return DescribeMesh(atlas.FindFrame(a[0]).SeamlessMesh);
        case "shapes": return DescribeShapes(atlas.FindFrame(a[0]));
        case "frame": return atlas.FindFrame(a[0]) is Frame frame ? DescribeFrame(frame) : "none";
        case "frame_at": return atlas[a[0], a[1], a[2], (int)Number(a[3])].Name;
        case "sprite":
            (sprite, then, trigger) = (new Sprite(atlas, a[0], a[1], a[2]), null, null);
            sprite.Completed += (sender, animation) =>
            {
                ended.Add(animation);
                heard.Add("|");
                if (then != null) sender.Play(then, restart: true);
            };
            sprite.Event += (sender, name) =>
            {
                heard.Add($"{name}@{sender.FrameNumber}");
                if (name == trigger) sender.Play(reaction, restart: true);
            };
            return State(true);
        case "on": (trigger, reaction) = (a[0], a[1]); return State(true);
        case "keep": kept = sprite; return State(true);
        case "overlaps": return sprite.Overlaps(a[0], kept, a[1]) ? "yes" : "no";
        case "box": return sprite.Box(a[0]) is { } box ? DescribeBox(box) : "none";
        case "outline": return sprite.Outline().Any() ? string.Join(" ", sprite.Outline().Select(Pair)) : "none";
        case "data": return DescribeValue(sprite.Sequence.Data[a[0]]);
        case "garbage":
            var quiet = new Sprite(atlas, a[0], a[1], a[2]);
            quiet.Event += (_, _) => { };
            quiet.Completed += (_, _) => { };
            BytesAllocatedByTicks(quiet);  // the first calls load types
            return $"{BytesAllocatedByTicks(quiet)} bytes";
        case "then": then = a[0]; return State(true);
        case "play": return State(sprite.Play(a[0]));
        case "restart": return State(sprite.Play(a[0], restart: true));
        case "face": return State(sprite.Face(a[0]));
        case "set": return State(sprite.ChangeSet(a[0]));
        case "select": return State(sprite.Select(a[0], a[1], a[2]));
        case "update": sprite.Update(Number(a[0])); return State(true);
        case "run":
            var numbers = new StringBuilder();
            for (int left = (int)Number(a[1]); left > 0; left--)
            {
                sprite.Update(Number(a[0]));
                numbers.Append(sprite.FrameNumber);
            }
            return numbers.ToString();
        case "move": (sprite.X, sprite.Y) = (Number(a[0]), Number(a[1])); return Pair(sprite.DrawPosition());
        case "point": return sprite.Point(a[0]) is { } point ? Pair(point) : "none";
        case "nearest": return sprite.NearestOrientation(Number(a[0]), Number(a[1]));
        default: throw new ArgumentException(command);
    }
}

string State(bool accepted)
{
    string state = (accepted ? "" : "refused ")
        + $"{sprite.Animation} {sprite.FrameNumber} {sprite.Frame.Name}"
        + (sprite.JustCompleted ? " completed" : "") + (sprite.Finished ? " finished" : "")
        + (ended.Count > 0 ? $" calls={ended.Count}:{ended[^1]}" : "")
        + (heard.Count > ended.Count ? $" events={heard.Count - ended.Count}: {string.Join(" ", heard.Take(8))}" : "");
    ended.Clear();
    heard.Clear();
    return state;
}

static long BytesAllocatedByTicks(Sprite sprite)
{
    long before = GC.GetAllocatedBytesForCurrentThread();
    for (int tick = 0; tick < 100; tick++)
    {
        sprite.Play(sprite.Animation);
        sprite.Face(sprite.NearestOrientation(tick % 3 - 1, 1));
        sprite.Update(1000.0 / 60);
        _ = (sprite.Point("claw"), sprite.Overlaps("hurt", sprite, "hurt"));
    }
    return GC.GetAllocatedBytesForCurrentThread() - before;
}

static string DescribeBox((double X, double Y, double W, double H) b) => Invariant($"{b.X},{b.Y},{b.W},{b.H}");

static string DescribeShapes(Frame frame) =>
    "boxes:" + string.Concat(frame.Boxes.Select(box => $" {box.Key}={DescribeBox(box.Value)}"))
    + " outline:" + string.Concat(frame.Outline.Select(corner => " " + Pair(corner)));

static string DescribeValue(object value) => value switch
{
    string text => $"text <{text}>",
    bool flag => flag ? "boolean true" : "boolean false",
    _ => Invariant($"number {(double)value}"),
};

static double Number(string text) => double.Parse(text, CultureInfo.InvariantCulture);

static string Pair((double X, double Y) point) => Invariant($"{point.X},{point.Y}");

static string Summary(Atlas atlas) =>
    $"pages={atlas.Pages.Count} frames={atlas.Frames.Count} sequences={atlas.Sequences.Count}"
    + Invariant($" scale={atlas.Scale}") + (atlas.Premultiplied ? " premultiplied" : "");

static string DescribePage(Page page) =>
    $"{page.File} {page.Size.W}x{page.Size.H}"
    + string.Concat(page.Companions.Select(c => $" {c.Key}={c.Value}"));

static string DescribeTextures(IReadOnlyList<PageTexture> textures) =>
    $"{textures.Count}:" + string.Concat(textures.Select(t => $" {t.Encoding}={t.File}"));

static string DescribePieces(Frame frame) =>
    $"page={frame.Page}" + string.Concat(frame.Pieces.Select(p =>
        $" | {p.Rectangle.X},{p.Rectangle.Y},{p.Rectangle.W},{p.Rectangle.H} at {Pair(p.Offset)}"
        + (p.Rotated ? " rotated" : "") + (p.Flipped ? " flipped" : "")));

static string DescribeMesh(FrameMesh mesh) =>
    string.Concat(mesh.Vertices.Zip(mesh.Uvs, (vertex, uv) => $"{Pair(vertex)},{Pair(uv)} "))
    + "|" + string.Concat(mesh.Triangles.Select(t => $" {t.A},{t.B},{t.C}"));

static string DescribeFrame(Frame f) =>
    $"page={f.Page} rectangle={f.Rectangle.X},{f.Rectangle.Y},{f.Rectangle.W},{f.Rectangle.H}"
    + $" offset={Pair(f.Offset)} size={f.Size.W}x{f.Size.H} anchor={Pair(f.Anchor)}"
    + (f.Rotated ? " rotated" : "") + (f.Flipped ? " flipped" : "")
    + (f.NineSlice is { } n ? $" nine_slice={n.Left},{n.Top},{n.Right},{n.Bottom}" : "")
    + string.Concat(f.Points.Select(p => $" {p.Key}={Pair(p.Value)}"));
