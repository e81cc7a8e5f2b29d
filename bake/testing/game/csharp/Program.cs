// Tests the C# binding, in a folder that holds the demo level as keep.navpack and côte 城.navpack.
// Usage: Game navbake.h
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Navbake;

internal static class Program
{
    private static readonly Vec3 Yard = new(0, 0, 16), Ahead = new(0, 0, 14), Cell = new(-6.5, 0, -5.6);

    private static void Check(bool holds, [CallerLineNumber] int line = 0)
    {
        if (!holds) throw new InvalidOperationException($"the check at Program.cs:{line} fails");
    }

    private static string Fails<T>(Action work, [CallerLineNumber] int line = 0) where T : Exception
    {
        try { work(); }
        catch (T error) { return error.Message; }
        throw new InvalidOperationException($"Program.cs:{line} does not throw");
    }

    private static bool Near(double a, double b) => Math.Abs(a - b) < 0.03;

    private static double Apart(Vec3? a, Vec3 b) => double.Hypot(a!.Value.X - b.X, a.Value.Z - b.Z);

    private static void TestItCoversTheHeader(string header)
    {
        Type native = typeof(NavGraph).Assembly.GetType("Navbake.Native")!;
        Marshal.PrelinkAll(native);
        const string declaration = @"NAVBAKE_API [^(\n]*(navbake_\w+)\(([^)]*)\)";
        MatchCollection functions = Regex.Matches(File.ReadAllText(header), declaration);
        Check(functions.Count > 40);
        foreach (Match function in functions)
        {
            int parameters = function.Groups[2].Value == "void" ? 0 : function.Groups[2].Value.Split(',').Length;
            MethodInfo? import = native.GetMethod(function.Groups[1].Value);
            Check(import?.GetParameters().Length == parameters);
        }
        Check(Enum.GetValues<EdgeType>().All(type => NavGraph.NameOf(type) == type.ToString().ToLowerInvariant()));
    }

    private static void TestPaths(NavGraph graph, Planner planner)
    {
        NavPath path = planner.FindPath(Yard, Cell);
        Check(path.Status == PathStatus.Found && Near(Apart(path.Points[^1], Cell), 0));
        Check(Near(path.Cost, path.Length + 6));
        Check(string.Join(" ", path.Steps.Select(step => step.ObjectName)) == "door_gate door_hall door_cell");
        Check(path.Steps[0] is { Type: EdgeType.Door, First: 1, Last: 2 });
        PathStep drop = planner.FindPath(new(-21, 0, 10.7), new(-18.5, -0.8, 10.7)).Steps[0];
        Check(drop is { Seconds: > 0.3, Launch: { X: > 0.5 } });

        NavPath sliced = planner.FindPath(Yard, Cell, options: PathOptions.Sliced);
        Check(sliced.Status == PathStatus.Searching);
        while (sliced.Status == PathStatus.Searching) sliced = planner.Advance(10);
        Check(sliced.Points.SequenceEqual(path.Points));
        Fails<InvalidOperationException>(() => planner.Advance(10));

        using var shy = new Actor(0.4);
        shy.SetAreaBias("côte", 2);
        shy.SetBias(EdgeType.Door, double.PositiveInfinity);
        Check(!planner.Reaches(Yard, Cell, shy) && planner.Reaches(Yard, Cell));
        Check(graph.SetOpen("door_cell", false) && !graph.SetOpen("door_none", false));
        Check(planner.FindPath(Yard, Cell) is { Status: PathStatus.NoRoute, Points: { Length: 0 } });
        Check(planner.FindPath(Yard, Cell, options: PathOptions.AllowPartial).Status == PathStatus.Partial);
        graph.SetOpen("door_cell", true);

        int area = graph.AddCostArea(new(-30, -1, 14), new(30, 1, 15), 2);
        Check(planner.FindPath(Yard, Cell).Cost > path.Cost + 1.9 && graph.RemoveCostArea(area));
        planner.SetSectors("level", "none");
        Check(planner.FindPath(Yard, Cell).Status == PathStatus.GoalOffGraph);
        planner.SetSectors(null, null);
    }

    private static void TestQueriesAndObstacles(NavGraph graph)
    {
        Shape barrel = Shape.Cylinder(Ahead, 0.5, 2);
        Shape prism = Shape.Prism(new Vec3[] { new(-1, 0, 14.5), new(1, 0, 14.5), new(0, 0, 13) }, 2);
        foreach (Shape shape in new[] { barrel, Shape.Box(new(0, 1, 14), new(0.5, 1, 1), 90), prism })
        {
            int id = graph.AddObstacle(shape);
            Check(graph.Raycast(Yard, Ahead) is { Distance: > 1.08 and < 1.12, Normal: { Z: > 0.97 } });
            Check(graph.NearestWall(Yard, 1.2)?.Distance < 1.12);
            Check(Apart(graph.MoveAlongGround(Yard, Ahead), Ahead) > 0.85);
            Check(graph.MoveObstacle(id, Shape.Cylinder(new(0, 0, 5), 0.5, 2)));
            Check(graph.Raycast(Yard, Ahead)?.Distance > 1.99);
            Check(graph.RemoveObstacle(id) && !graph.MoveObstacle(id, barrel));
        }
        Check(graph.GroundUnder(new(0, 1, 16))?.Y < 0.01);
        Check(graph.Locate(Yard) != null && graph.Locate(new(500, 0, 0)) == null);
        Check(Apart(graph.RandomPointNear(Yard, 2, 7), Yard) is > 0 and <= 2);
        Vertex[] triangles = graph.Draw(new(-1, -1, 15), new(1, 1, 17));
        Check(triangles.Length >= 3 && triangles.All(vertex => vertex.Colour != 0 && Math.Abs(vertex.Y) < 1));

        graph.DeferCutting(true);
        int last = graph.AddObstacle(barrel);
        Check(!graph.CutGround(0) && graph.CutGround(1000) && graph.Raycast(Yard, Ahead)?.Distance < 1.12);
        graph.DeferCutting(false);
        graph.RemoveObstacle(last);
    }

    private static void TestCrowd(NavGraph graph)
    {
        using var crowd = new Crowd(graph);
        crowd.Add(new(10, 0, 17));
        int agent = crowd.Add(Yard, 4, waitsForActions: true);
        Check(crowd.Seek(agent, Cell));
        string seen = "";
        for (int step = 0; step < 1000 && crowd.StateOf(agent) is { Arrived: false }; step++)
        {
            foreach (CrowdEvent happening in crowd.Step(0.05))
            {
                seen += $"{happening.Step?.ObjectName ?? happening.Kind.ToString()} ";
                if (happening.Kind == EventKind.Action) Check(crowd.FinishAction(happening.Agent));
            }
        }
        Check(seen == "door_gate door_hall door_cell Arrived ");
        Check(crowd.StateOf(agent) is { Arrived: true, Stuck: false });
        Check(crowd.MoveTo(agent, Yard) && crowd.SetSpeed(agent, 1) && crowd.SetVelocity(agent, new(0, 0, -3)));
        crowd.Step(1);
        Check(Near(crowd.StateOf(agent)!.Value.Velocity.Z, -1) && !crowd.TakeOver(agent) && crowd.Stand(agent));
        Check(crowd.Remove(agent) && crowd.StateOf(agent) == null);
    }

    private static void TestStreaming()
    {
        byte[] pack = File.ReadAllBytes("keep.navpack");
        using NavGraph graph = NavGraph.Load(pack, "polygon", "default", streams: true);
        Array.Clear(pack);
        using var planner = new Planner(graph);
        Check(!graph.GetTileBounds(0, out Vec3 lo, out Vec3 hi) && lo.X < hi.X && !planner.Reaches(Yard, Cell));
        Check(graph.SetTileLoaded(0, true) && graph.SetSectorLoaded("level", true) == graph.TileCount - 1);
        Check(planner.Reaches(Yard, Cell));
    }

    private static void TestMistakes(NavGraph graph, Planner planner)
    {
        Check(Fails<NavbakeException>(() => NavGraph.LoadFile("無.navpack")).Contains("無.navpack: no such file"));
        Fails<NavbakeException>(() => NavGraph.Load(Array.Empty<byte>()));
        Fails<NavbakeException>(() => NavGraph.LoadFile("keep.navpack", agent: "giant"));
        Fails<ArgumentException>(() => graph.SetTileLoaded(-1, true));
        Fails<ArgumentException>(() => graph.SetOpen("door_cell\0", false));
        Fails<ArgumentException>(() => graph.AddObstacle(Shape.Prism(Array.Empty<Vec3>(), 1)));
        Fails<ArgumentOutOfRangeException>(() => _ = new Actor(double.NaN));

        graph.Dispose();
        Fails<ObjectDisposedException>(() => graph.Locate(Yard));
        Check(planner.FindPath(Yard, Cell).Status == PathStatus.Found);
        planner.Dispose();
        Fails<ObjectDisposedException>(() => planner.FindPath(Yard, Cell));
    }

    private static void Main(string[] words)
    {
        TestItCoversTheHeader(words[0]);
        using NavGraph graph = NavGraph.LoadFile("côte 城.navpack");
        using var planner = new Planner(graph);
        TestPaths(graph, planner);
        TestQueriesAndObstacles(graph);
        TestCrowd(graph);
        TestStreaming();
        TestMistakes(graph, planner);
        FindPath.Print();
    }
}
