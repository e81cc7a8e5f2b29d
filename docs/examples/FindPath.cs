// Prints a path through the demo level, from the folder that holds keep.navpack.
using System;
using System.IO;
using Navbake;

internal static class FindPath
{
    public static void Print()
    {
        using NavGraph graph = NavGraph.Load(File.ReadAllBytes("keep.navpack"));
        using var planner = new Planner(graph);
        NavPath path = planner.FindPath(new Vec3(0, 0, 16), new Vec3(-6.5, 0, -5.6));
        Console.WriteLine($"a path of {path.Length:F2} m with {path.Points.Length} points");
    }
}
